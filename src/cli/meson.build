core_sources += files(
  'commands.c',
  'measure.c',
  'models.c',
  'names.c',
  'options.c',
  'stored.c',
  'terminal.c',
  'watch.c',
)
