core_sources += files('machine.c')
if is_windows
  core_sources += files(
    'appender-windows.c',
    'desktop-windows.c',
    'devices-windows.c',
    'files-windows.c',
    'handles-windows.c',
    'libraries-windows.c',
    'locale-windows.c',
    'machine-windows.c',
    'process-windows.c',
  )
  platform = declare_dependency(link_args: [
    '-lcfgmgr32', '-lsetupapi', '-lversion',
    # See locale-windows.c.
    '-Wl,--wrap=libintl_gettext,--wrap=libintl_ngettext,--wrap=__imp_g_dpgettext',
  ])
else
  core_sources += files(
    'appender-linux.c',
    'descriptors-linux.c',
    'desktop-linux.c',
    'files-linux.c',
    'libraries-linux.c',
    'locale-linux.c',
    'machine-linux.c',
    'machine-numa-linux.c',
    'process-linux.c',
    'sysfs-linux.c',
  )
  platform = []
endif
