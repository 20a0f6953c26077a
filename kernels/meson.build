if get_option('nvcc') != ''
  nvcc = find_program(get_option('nvcc'), native: true)
else
  nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', '/opt/cuda/bin/nvcc', native: true, required: false)
  if not nvcc.found()
    error('nvcc was not found. Install CUDA Toolkit 12 or 13, or run build-aux/run, which gets one.')
  endif
endif

toolkit_version = run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split(',')[0]
if toolkit_version.version_compare('< 12.0')
  error('CUDA Toolkit @0@ is too old. Install 12.0 or later, or run build-aux/run, which gets one.'.format(toolkit_version))
endif

# Only types are taken from the toolkit's headers, so those of the build machine serve any target.
toolkit_root = fs.parent(fs.parent(run_command('realpath', nvcc.full_path(), check: true).stdout().strip()))
cuda_include = ''
foreach folder : ['include', 'targets/x86_64-linux/include', 'targets/sbsa-linux/include']
  if cuda_include == '' and fs.exists(toolkit_root / folder / 'cudaTypedefs.h')
    cuda_include = toolkit_root / folder
  endif
endforeach
cuda_headers = declare_dependency(
  compile_args: cuda_include in ['', '/usr/include'] ? [] : ['-isystem', cuda_include],
)

architectures = []
capabilities = []
known = run_command(nvcc, '--list-gpu-code', check: true).stdout().split()
foreach number : range(50, 200)
  if 'sm_@0@'.format(number) in known
    architectures += number
    capabilities += '@0@.@1@'.format(number / 10, number % 10)
  endif
endforeach

# For each file, the capabilities at which its source changes. The front end runs once for each of
# these, and the assembler once for every architecture; the last one's PTX serves later GPUs.
portable = {
  'arithmetic': [50, 53, 61, 80],
  'memory': [50],
  'latency': [50],
  'probes': [50, 53, 61, 80],
  'mma': [70, 75, 80, 86, 89, 90, 100],
}
targets = {}
foreach name, levels : portable
  codes = {}
  virtual = 0
  foreach number : architectures
    if number >= levels[0] and (virtual == 0 or number in levels)
      virtual = number
    endif
    if virtual != 0
      codes += {virtual.to_string(): codes.get(virtual.to_string(), []) + ['sm_@0@'.format(number)]}
    endif
  endforeach
  codes += {virtual.to_string(): codes[virtual.to_string()] + ['compute_@0@'.format(virtual)]}
  flags = []
  foreach level, list : codes
    flags += '--generate-code=arch=compute_@0@,code=[@1@]'.format(level, ','.join(list))
  endforeach
  targets += {name: flags}
endforeach

# These use instructions that one architecture alone has.
foreach name, numbers : {'wgmma': [90], 'fp4': [120, 121]}
  flags = []
  foreach number : numbers
    if number in architectures
      flags += '--generate-code=arch=compute_@0@a,code=sm_@0@a'.format(number)
    endif
  endforeach
  if flags.length() > 0
    targets += {name: flags}
  endif
endforeach

fatbins = []
kernel_files = ''
foreach name, flags : targets
  output = name + '.fatbin'
  kernel_files += '    <file>kernels/@0@</file>\n'.format(output)
  if get_option('kernels_from') != ''
    fatbins += custom_target(output, input: get_option('kernels_from') / output, output: output,
      command: ['cp', '@INPUT@', '@OUTPUT@'])
    continue
  endif
  fatbins += custom_target(output,
    input: name + '.cu',
    output: output,
    depend_files: files('abi.h', 'chains.cuh', 'formats.cuh', 'mma.cuh', 'probe-abi.h', 'probe.cuh', 'tally.cuh'),
    command: [
      nvcc, '--fatbin', '-std=c++17', '-Wno-deprecated-gpu-targets', '--threads=2',
      # Only headers pass through the host compiler, so its version does not matter.
      '--allow-unsupported-compiler',
      # Drivers before 550 cannot read the compression of newer toolkits.
      '--no-compress',
      flags, '-o', '@OUTPUT@', '@INPUT@',
    ],
  )
endforeach

alias_target('fatbins', fatbins)
