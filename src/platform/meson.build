core_sources += files(
  'locale-linux.c',
  'machine-linux.c',
)
