core_sources += files(
  'board-readers.c',
  'field-readers.c',
  'fields.c',
  'gpu.c',
  'monitor.c',
  'sensors.c',
)
