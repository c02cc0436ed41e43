kernel_sources += files('areion_md.c', 'table.c', 'batch.c', 'batch_table.c')

software = files('single_software.c')
hybrid = files('single_hybrid.c')
shuffle_round = '-DAES_ROUND="shorthash/round_shuffle.h"'
nibble_round = '-DAES_ROUND="shorthash/round_nibbles.h"'
with_sha = '-DSHA_INSTRUCTIONS'

kernel_variants += [
  ['shorthash_bitsliced_64', software, ['word64'], [nibble_round]],
  ['shorthash_aes_bitsliced_64', files('batch_sliced.c'), ['word64']],
  ['shorthash_sha_portable', files('batch_sha.c'), ['word64']],
]
if on_x86
  kernel_variants += [
    ['shorthash_plain_aesni', files('single_hardware.c'), ['sse2', 'aes']],
    ['shorthash_aesni_sha_ni', hybrid, ['sse2', 'aes', 'sha'], [with_sha]],
    ['shorthash_aesni', hybrid, ['sse2', 'aes']],
    ['shorthash_shuffle_ssse3', software, ['ssse3'], [shuffle_round]],

    ['shorthash_aes_vaes_avx512', files('batch_hardware.c'), ['avx512', 'vaes']],
    ['shorthash_aes_vaes_avx2', files('batch_hardware.c'), ['avx2', 'vaes']],
    ['shorthash_aes_aesni', files('batch_hardware.c'), ['sse2', 'aes']],
    ['shorthash_hybrids_sha_ni', files('batch_hybrid.c'), ['sse2', 'aes', 'sha'], [with_sha]],
  ]
  foreach isa : ['avx512', 'avx2', 'ssse3', 'sse2']
    kernel_variants += [['shorthash_aes_bitsliced_' + isa, files('batch_sliced.c'), [isa]]]
  endforeach
  foreach isa : ['avx512', 'avx2', 'sse2']
    kernel_variants += [['shorthash_sha_' + isa, files('batch_sha.c'), [isa]]]
  endforeach
elif on_arm
  kernel_variants += [
    ['shorthash_plain_armv8', files('single_hardware.c'), ['neon', 'crypto']],
    ['shorthash_armv8', hybrid, ['neon', 'crypto'], [with_sha]],
    ['shorthash_shuffle_neon', software, ['neon'], [shuffle_round]],

    ['shorthash_aes_armv8', files('batch_hardware.c'), ['neon', 'crypto']],
    ['shorthash_hybrids_armv8', files('batch_hybrid.c'), ['neon', 'crypto'], [with_sha]],
    ['shorthash_aes_bitsliced_neon', files('batch_sliced.c'), ['neon']],
    ['shorthash_sha_neon', files('batch_sha.c'), ['neon']],
  ]
endif
