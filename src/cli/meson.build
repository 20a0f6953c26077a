core_sources += files(
  'cli.c',
  'delivery.c',
  'inspect.c',
  'measure.c',
  'models.c',
  'names.c',
  'options.c',
  'outputs.c',
  'stored.c',
  'terminal.c',
  'watch.c',
)
