on_x86 = host_machine.cpu_family() == 'x86_64'
on_arm = host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'

# The only place where instruction sets are named to the compiler. The first group picks the
# vector width, and with it the header that vec/vec.h includes; the second adds to a width.
avx2_flags = ['-mavx2', '-mbmi', '-mbmi2']
avx512_flags = avx2_flags + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl']
isa_flags = {
  'word64': ['-DVEC_BYTES=8'],
  'sse2': ['-DVEC_BYTES=16'],
  'ssse3': ['-DVEC_BYTES=16', '-mssse3'],
  'avx2-128': ['-DVEC_BYTES=16'] + avx2_flags,
  'avx512-128': ['-DVEC_BYTES=16'] + avx512_flags,
  'avx2': ['-DVEC_BYTES=32'] + avx2_flags,
  'avx512-256': ['-DVEC_BYTES=32'] + avx512_flags,
  'avx512': ['-DVEC_BYTES=64'] + avx512_flags,
  'neon': ['-DVEC_BYTES=16'],

  'aes': ['-maes'],
  'vaes': ['-maes', '-mvaes'],
  'clmul': ['-mpclmul'],
  'vclmul': ['-mpclmul', '-mvpclmulqdq'],
  'sha': ['-msha'],
  'vbmi2': ['-mavx512vbmi', '-mavx512vbmi2'],
  'gfni': ['-mgfni'],
  'crypto': ['-march=armv8-a+crypto'],
}

# Each family adds its ordinary sources, and one row for each kernel built from a template:
#   [symbol, template, instruction sets, further compiler flags...]
# The template sees the symbol as KERNEL.
kernel_sources = files('base/families.c', 'base/kernel.c', 'base/secret.c', 'cpu/disable.c')
if on_x86
  kernel_sources += files('cpu/detect_x86.c')
else
  kernel_sources += files(on_arm ? 'cpu/detect_arm.c' : 'cpu/detect_other.c')
endif
kernel_variants = []
subdir('aes_gcm')
subdir('block')
subdir('ghash')
subdir('modes')
subdir('sha')
subdir('shorthash')
subdir('trivium')

kernels_include = include_directories('.')
kernel_args = [
  '-ffunction-sections',
  '-fdata-sections',
  # It would rewrite the code that the constant-time checks have seen.
  '-fno-lto',
  # scrub()'s array would put a canary in every call. Kernels parse nothing, and bound every index.
  '-fno-stack-protector',
]
if on_x86
  # scrub() wipes as far as the stack pointer went, so nothing may be kept below it.
  kernel_args += '-mno-red-zone'
endif

variant_objects = []
foreach variant : kernel_variants
  args = kernel_args + ['-DKERNEL=' + variant[0]]
  foreach isa : variant[2]
    args += isa_flags[isa]
  endforeach
  variant_objects += static_library(
    variant[0],
    variant[1],
    c_args: args + variant.get(3, []),
    include_directories: kernels_include,
    gnu_symbol_visibility: 'hidden',
  ).extract_all_objects(recursive: false)
endforeach

kernels_archive = static_library(
  'kernels',
  kernel_sources,
  objects: variant_objects,
  c_args: kernel_args,
  include_directories: kernels_include,
  gnu_symbol_visibility: 'hidden',
)
kernels = declare_dependency(link_with: kernels_archive, include_directories: kernels_include)
