core_sources += files(
  'appender-linux.c',
  'descriptors-linux.c',
  'files-linux.c',
  'locale-linux.c',
  'machine-linux.c',
  'machine-numa-linux.c',
  'process-linux.c',
  'sysfs-linux.c',
)
