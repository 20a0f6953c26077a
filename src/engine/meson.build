core_sources += files(
  'worker.c',
)
