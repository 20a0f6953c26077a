core_sources += files(
  'json.c',
  'legacy.c',
  'load.c',
  'text-review.c',
  'text-unwrap.c',
  'text-values.c',
  'text.c',
)
