core_sources += files(
  'check.c',
  'memory.c',
  'rows.c',
  'transfers.c',
)
