core_sources += files(
  'check.c',
  'memory.c',
  'transfers.c',
)
