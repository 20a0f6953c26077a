core_sources += files(
  'cuda-api.c',
  'cuda-errors.c',
  'library.c',
  'nvml-api.c',
)
