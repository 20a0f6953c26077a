core_sources += files(
  'chain.c',
  'diagnosis.c',
  'hardware.c',
  'installation.c',
)
