core_sources += files(
  'devices.c',
  'restart.c',
  'start.c',
)
