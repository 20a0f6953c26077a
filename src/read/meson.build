core_sources += files(
  'json.c',
  'legacy.c',
  'limits.c',
  'load.c',
  'other-output.c',
  'text-join.c',
  'text-review.c',
  'text-unwrap.c',
  'text-values.c',
  'text.c',
)
