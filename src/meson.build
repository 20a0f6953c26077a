# Everything but the window is one library. GTK is not on its include path.
core_sources = []
foreach folder : [
  'platform', 'model', 'cards', 'judge', 'chart', 'read', 'write',
  'driver', 'device', 'bench', 'check', 'doctor', 'engine', 'app', 'cli',
]
  subdir(folder)
endforeach

engine_dependencies = [glib, platform, cuda_headers, dependency('jansson', version: '>= 2.11', static: get_option('static_jansson'))]
engine = declare_dependency(
  link_with: static_library('gcudaz', core_sources, engine_resources,
    include_directories: includes, dependencies: engine_dependencies),
  include_directories: includes,
  dependencies: engine_dependencies,
)

subdir('gui')
