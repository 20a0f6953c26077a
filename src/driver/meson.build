core_sources += files(
  'cuda-api.c',
  'cuda-errors.c',
  'nvml-api.c',
  'nvml-library.c',
  'nvml-readings.c',
)
