kernel_sources += files('table.c')

# A kernel is a build of bitsliced.c, and the build of lone.c that it names as LONE. The portable
# ones stay in general registers, even where the compiler could pair their words.
no_vectors = ['-fno-tree-slp-vectorize']
kernel_variants += [
  ['des_lone_64', files('lone.c'), ['word64'], no_vectors],
  ['des_bitsliced_64', files('bitsliced.c'), ['word64'], no_vectors + '-DLONE=des_lone_64'],
]
if on_x86
  kernel_variants += [
    ['des_lone_avx512', files('lone.c'), ['avx512-128']],
    ['des_lone_avx2', files('lone.c'), ['avx2-128']],
    ['des_lone_ssse3', files('lone.c'), ['ssse3']],
    ['des_lone_sse2', files('lone.c'), ['sse2']],
    ['des_bitsliced_avx512', files('bitsliced.c'), ['avx512'], ['-DLONE=des_lone_avx512']],
    ['des_bitsliced_avx2', files('bitsliced.c'), ['avx2'], ['-DLONE=des_lone_avx2']],
    ['des_bitsliced_ssse3', files('bitsliced.c'), ['ssse3'], ['-DLONE=des_lone_ssse3']],
    ['des_bitsliced_sse2', files('bitsliced.c'), ['sse2'], ['-DLONE=des_lone_sse2']],
  ]
elif on_arm
  kernel_variants += [
    ['des_lone_neon', files('lone.c'), ['neon']],
    ['des_bitsliced_neon', files('bitsliced.c'), ['neon'], ['-DLONE=des_lone_neon']],
  ]
endif
