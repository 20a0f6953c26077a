fake_sources = files('clock.c', 'cuda-devices.c', 'cuda-work.c', 'kernels-check.c', 'kernels.c', 'memory.c', 'state.c', '../../src/bench/answers.c', '../../src/check/anchors.c')
nvml_sources = files('nvml.c', 'nvml-health.c')
fake_arguments = ['-DGCZ_FAKE_PROFILES="@0@"'.format(meson.current_source_dir() / 'profiles.ini')]
fake_dependencies = [glib, cuda_headers]
if is_windows
  fake_sources += import('windows').compile_resources('version.rc')
endif
prefix = is_windows ? '' : 'lib'

fake_cuda = shared_library(is_windows ? 'nvcuda' : 'cuda', fake_sources,
  kwargs: is_windows ? {} : {'version': '580.178.04', 'soversion': '1'}, name_prefix: prefix,
  c_args: fake_arguments, include_directories: includes, dependencies: fake_dependencies)
fake_nvml = shared_library(is_windows ? 'nvml' : 'nvidia-ml', nvml_sources,
  kwargs: is_windows ? {} : {'soversion': '1'}, name_prefix: prefix,
  link_with: fake_cuda, include_directories: includes, dependencies: fake_dependencies)

# Tests link these under the real names in a folder of their own.
older_fakes = [shared_library('nvidia-ml-old', nvml_sources, c_args: '-DOLD_DRIVER',
  link_with: fake_cuda, include_directories: includes, dependencies: fake_dependencies)]
foreach name, defines : {'old': ['-DOLD_DRIVER'], 'ancient': ['-DOLD_DRIVER', '-DANCIENT_DRIVER']}
  older_fakes += shared_library('cuda-' + name, fake_sources, c_args: fake_arguments + defines,
    link_args: is_windows ? [] : '-Wl,-soname,libcuda.so.1', include_directories: includes, dependencies: fake_dependencies)
endforeach

# For the packaged programs, which have no sanitizer's runtime.
shared_library('cuda-plain', fake_sources, c_args: fake_arguments, override_options: 'b_sanitize=none',
  include_directories: includes, dependencies: fake_dependencies)

fake = declare_dependency(link_with: fake_cuda, include_directories: '.')
fake_folder = meson.current_build_dir()
