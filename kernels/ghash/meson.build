kernel_sources += files('table.c')

# Pairing scalar words into vectors costs more in moves than it saves.
keep_scalar = ['-fno-tree-slp-vectorize']
kernel_variants += [
  ['ghash_serial', files('serial.c'), ['word64'], keep_scalar],
  ['ghash_multiply_64', files('multiply.c'), ['word64'], keep_scalar],
]
if on_x86
  kernel_variants += [
    ['ghash_vclmul_avx512', files('clmul.c'), ['avx512', 'vclmul']],
    ['ghash_vclmul_avx2', files('clmul.c'), ['avx2', 'vclmul']],
    ['ghash_clmul_avx2', files('clmul.c'), ['avx2-128', 'clmul']],
    ['ghash_clmul_ssse3', files('clmul.c'), ['ssse3', 'clmul']],
    ['ghash_clmul_sse2', files('clmul.c'), ['sse2', 'clmul']],
    ['ghash_shuffle_avx512', files('shuffle.c'), ['avx512']],
    ['ghash_shuffle_avx2', files('shuffle.c'), ['avx2']],
    ['ghash_shuffle_ssse3', files('shuffle.c'), ['ssse3']],
    ['ghash_multiply_sse2', files('multiply.c'), ['sse2']],
  ]
elif on_arm
  kernel_variants += [
    ['ghash_armv8', files('clmul.c'), ['neon', 'crypto']],
    ['ghash_shuffle_neon', files('shuffle.c'), ['neon']],
  ]
endif
