core_sources += files(
  'case.c',
  'comparison.c',
  'judge.c',
  'rules-benchmarks.c',
  'rules-check.c',
  'rules-conditions.c',
  'rules-identity.c',
)
