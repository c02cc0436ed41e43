# Each kernel that this machine cannot run is built again over emulated intrinsics. It keeps
# its symbol, so in a program that links `each_kernel` it takes the real one's place in the family's
# table. A kernel that TRANCHE_DISABLE rules out while the build is configured is emulated too.
emulating = get_option('emulation') and on_x86 and meson.can_run_host_binaries()

# An instruction set is named after its feature in cpu.h: "avx2-128" needs CPU_AVX2.
feature_of = {}
foreach variant : emulating ? kernel_variants : []
  foreach isa : variant[2]
    if isa not in ['word64', 'sse2']
      feature_of += {isa: 'CPU_' + isa.split('-')[0].to_upper()}
    endif
  endforeach
endforeach

lacking = []
if emulating
  reports = ''
  foreach isa, feature : feature_of
    reports += 'if (!(cpu_usable(NULL) & @0@)) puts("@1@");'.format(feature, isa)
  endforeach
  probe = cc.run(
    '#include "cpu/detect_x86.c"\n#include "cpu/disable.c"\nint main(void) { @0@ }'.format(reports),
    args: '-D_GNU_SOURCE',
    include_directories: kernels_include,
  )
  assert(probe.compiled() and probe.returncode() == 0, 'cannot learn which features this CPU lacks')
  lacking = probe.stdout().split()
  message('Instruction sets that the tests emulate:', lacking)
endif

emulated_features = ['0']
foreach isa : lacking
  if feature_of[isa] not in emulated_features
    emulated_features += feature_of[isa]
  endif
endforeach

emulated_objects = []
if emulating
  cc.has_header('simde/x86/avx512.h', required: true)
  emulation_include = [include_directories('include', '..'), kernels_include]
  emulation_args = ['-march=x86-64', '-DEMULATED', '-include', 'immintrin.h']
  if 'ssse3' not in lacking
    emulation_args += '-mssse3'  # Emulated byte shuffles would take most of the tests' time.
  endif
  emulation_options = ['optimization=1', 'debug=false']

  # A kernel must take the paths of its real build, so once the intrinsics are in place it gets the
  # macros that the real flags would have defined, such as __AVX512VL__.
  list_macros = [cc.cmd_array(), '-march=x86-64', '-dM', '-E', '-xc', '/dev/null']
  plain_macros = run_command(list_macros, check: true).stdout().split('\n')
  as_if = {}
  foreach isa : ['word64', 'sse2'] + feature_of.keys()
    macros = {}
    foreach line : run_command(list_macros, isa_flags[isa], check: true).stdout().split('\n')
      words = line.split()
      if line not in plain_macros and (words[1] == 'VEC_BYTES' or line.endswith('__ 1'))
        macros += {words[1]: words[2]}
      endif
    endforeach
    header = 'as_if_@0@.h'.format(isa)
    configure_file(output: header, configuration: macros)
    as_if += {isa: ['-include', header]}
  endforeach

  foreach variant : kernel_variants
    args = kernel_args + emulation_args + ['-DKERNEL=' + variant[0]]
    runs_here = true
    foreach isa : variant[2]
      args += as_if[isa]
      runs_here = runs_here and isa not in lacking
    endforeach
    if not runs_here
      emulated_objects += static_library(
        variant[0] + '_emulated',
        variant[1],
        c_args: args + variant.get(3, []),
        include_directories: emulation_include,
        override_options: emulation_options,
      ).extract_all_objects(recursive: false)
    endif
  endforeach
endif

each_kernel_args = emulating ? ['-DNO_KERNEL_IS_SKIPPED'] : []
each_kernel = declare_dependency(
  compile_args: each_kernel_args,
  link_whole: static_library(
    'each_kernel',
    '../support/each_kernel.c',
    emulating ? 'aes.c' : [],
    objects: emulated_objects,
    c_args: each_kernel_args + '-DEMULATED_FEATURES=(@0@)'.format('|'.join(emulated_features)),
    dependencies: test_support,
  ),
)

if emulating
  emulated_samples = static_library(
    'emulated_samples',
    'samples.c',
    c_args: emulation_args,
    include_directories: emulation_include,
    override_options: emulation_options,
  )
  program = executable(
    'test_intrinsics',
    'test_intrinsics.c',
    'samples.c',
    'aes.c',
    link_with: emulated_samples,
    dependencies: [kernels, test_support],
  )
  test('intrinsics', program, suite: 'kernels')
endif
