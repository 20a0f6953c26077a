project('gcudaz', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.gcudaz.GCudaZ'
cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="gcudaz"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72',
  cc.get_supported_arguments(
    '-Wshadow', '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wformat-security', '-Wvla',
    # Callbacks and table rows leave out what they do not need.
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

subdir('kernels')

config = configuration_data()
config.set_quoted('GCZ_VERSION', meson.project_version())
config.set_quoted('GCZ_APP_ID', app_id)
config.set_quoted('GCZ_BINDIR', get_option('prefix') / get_option('bindir'))
config.set_quoted('GCZ_TOOLKIT_VERSION', toolkit_version)
config.set_quoted('GCZ_ARCHITECTURES', ', '.join(capabilities))
config.set_quoted('GETTEXT_PACKAGE', 'gcudaz')
configure_file(output: 'config.h', configuration: config)

includes = include_directories('.', 'src')
glib = [
  dependency('gio-2.0', version: '>= 2.72'),
  dependency('gmodule-no-export-2.0'),
  cc.find_library('m'),
]
gtk = dependency('gtk+-3.0', version: '>= 3.24', required: get_option('gui'))

subdir('po')
subdir('data')
subdir('src')

program_resources = {}
if is_windows
  subdir('build-aux/windows')
endif

# The programs stand at the top of the build folder, where they look for their data.
cli = executable('gcudaz-cli', 'src/cli/main.c', program_resources.get('gcudaz-cli', []),
  dependencies: engine, install: true)
if gtk.found()
  subdir('ui')
  gui = executable('gcudaz', gui_sources, ui_resources, program_resources.get('gcudaz', []),
    dependencies: [engine, gtk], win_subsystem: 'windows', install: true)
endif

if get_option('tests')
  subdir('tests')
endif
