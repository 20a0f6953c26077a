core_sources += files(
  'case.c',
  'cohort-changes.c',
  'cohort-outliers.c',
  'comparison.c',
  'difference.c',
  'gate.c',
  'judge.c',
  'rules-benchmarks.c',
  'rules-check.c',
  'rules-conditions.c',
  'rules-identity.c',
)
