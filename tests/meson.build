subdir('fake')

test('gpu', executable('test-gpu', 'gpu/test-gpu.c', dependencies: engine),
  suite: 'gpu', timeout: 300, is_parallel: false,
  # CUDA maps memory where AddressSanitizer would keep a gap.
  env: {'ASAN_OPTIONS': 'protect_shadow_gap=0:detect_leaks=0'})
shared_module('stall-meter', 'bench/stall-meter.c', override_options: 'b_sanitize=none')
