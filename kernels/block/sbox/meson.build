# Camellia, ARIA and SM4 have the same kernels. Each is a build of the cipher's sliced.c, and the
# build of its lone.c that it names as LONE. kernel_list.h says what each needs.

# The portable builds stay in general registers, even where the compiler could pair their words.
portable_flags = ['-DSBOX_BY_CIRCUIT', '-fno-tree-slp-vectorize', '-fno-tree-vectorize']

# name: [instruction sets, flags]
lone_parts = {'64': [['word64'], portable_flags]}
# name: [instruction sets, lone part]
sliced_parts = {'bitsliced_64': [['word64'], '64']}

if on_x86
  lone_parts += {
    'gfni': [['avx2-128', 'gfni'], ['-DSBOX_BY_GFNI']],
    'aesni_avx2': [['avx2-128', 'aes'], ['-DSBOX_BY_AES']],
    'aesni_ssse3': [['ssse3', 'aes'], ['-DSBOX_BY_AES']],
    'shuffle_avx2': [['avx2-128'], ['-DSBOX_BY_SHUFFLES']],
    'shuffle_ssse3': [['ssse3'], ['-DSBOX_BY_SHUFFLES']],
  }
  sliced_parts += {
    'gfni_avx512': [['avx512', 'gfni'], 'gfni'],
    'gfni_avx2': [['avx2', 'gfni'], 'gfni'],
    'vaes_avx512': [['avx512', 'vaes'], 'aesni_avx2'],
    'vaes_avx2': [['avx2', 'vaes'], 'aesni_avx2'],
    'aesni_avx2': [['avx2', 'aes'], 'aesni_avx2'],
    'aesni_ssse3': [['ssse3', 'aes'], 'aesni_ssse3'],
    'shuffle_avx512': [['avx512'], 'shuffle_avx2'],
    'shuffle_avx2': [['avx2'], 'shuffle_avx2'],
    'shuffle_ssse3': [['ssse3'], 'shuffle_ssse3'],
    'bitsliced_sse2': [['sse2'], '64'],
  }
elif on_arm
  lone_parts += {
    'armv8': [['neon', 'crypto'], ['-DSBOX_BY_AES']],
    'shuffle_neon': [['neon'], ['-DSBOX_BY_SHUFFLES']],
  }
  sliced_parts += {
    'armv8': [['neon', 'crypto'], 'armv8'],
    'shuffle_neon': [['neon'], 'shuffle_neon'],
  }
endif

foreach cipher : ['aria', 'camellia', 'sm4']
  foreach name, part : lone_parts
    kernel_variants += [[cipher + '_lone_' + name, files('..' / cipher / 'lone.c'), part[0], part[1]]]
  endforeach
  foreach name, part : sliced_parts
    flags = lone_parts[part[1]][1] + '-DLONE=@0@_lone_@1@'.format(cipher, part[1])
    kernel_variants += [[cipher + '_' + name, files('..' / cipher / 'sliced.c'), part[0], flags]]
  endforeach
endforeach
