core_sources += files(
  'field-readers.c',
  'fields.c',
  'gpu.c',
  'monitor.c',
  'sensors.c',
)
