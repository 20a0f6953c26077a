core_sources += files(
  'chain.c',
  'device-manager.c',
  'diagnosis.c',
  'hardware.c',
  'installation.c',
)
