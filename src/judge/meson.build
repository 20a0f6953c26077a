core_sources += files(
  'comparison.c',
  'judge.c',
  'rules-benchmarks.c',
  'rules-check.c',
  'rules-conditions.c',
)
