subdir('fake')

foreach name : ['gpu', 'gpu-check', 'threads']
  test(name, executable('test-' + name, 'gpu/test-@0@.c'.format(name), dependencies: engine),
    suite: 'gpu', timeout: 300, is_parallel: false,
    # CUDA maps memory where AddressSanitizer would keep a gap.
    env: {'ASAN_OPTIONS': 'protect_shadow_gap=0:detect_leaks=0'})
endforeach
if not is_windows
  shared_module('stall-meter', 'bench/stall-meter.c', override_options: 'b_sanitize=none')
endif
if cc.get_id() == 'clang'
  executable('fuzz-reports', 'fuzz/fuzz-reports.c', dependencies: engine,
    link_args: '-fsanitize=fuzzer', build_by_default: false)
endif

unit_environment = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_SLICE': 'always-malloc',
  'LD_LIBRARY_PATH': fake_folder,
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}
rig = static_library('rig', 'unit/bench-rig.c', 'unit/engine-rig.c', dependencies: [engine, fake])
tsan_glib = get_option('b_sanitize') == 'thread' ? files('unit/tsan-glib.c') : []
# Its subject is what Linux keeps in /proc, /sys and /dev.
linux_units = is_windows ? [] : ['diagnosis']
foreach name : linux_units + ['answers', 'cards', 'check', 'faults', 'findings', 'live', 'model', 'nvml-abi', 'peaks', 'readers', 'runner', 'sensors', 'engine', 'policy', 'wddm']
  test(name,
    executable('test-' + name, 'unit/test-@0@.c'.format(name), tsan_glib, c_args: fake_arguments,
      link_with: rig, dependencies: [engine, fake]),
    suite: 'unit', protocol: 'tap', env: unit_environment, depends: fake_nvml, timeout: 1800)
endforeach
