core_sources += files(
  'diagnosis.c',
)
