core_sources += files(
  'appender-linux.c',
  'descriptors-linux.c',
  'files-linux.c',
  'locale-linux.c',
  'machine-linux.c',
  'process-linux.c',
)
