kernel_sources += files('table.c')

if on_x86
  # Every way out is through scrub(), which has its own.
  no_vzeroupper = ['-mno-vzeroupper']
  kernel_variants += [
    ['gcm_vaes_avx512', files('fused.c'), ['avx512', 'vaes', 'vclmul'], no_vzeroupper],
    ['gcm_vaes_avx2', files('fused.c'), ['avx2', 'vaes', 'vclmul'], no_vzeroupper],
    ['gcm_aesni_avx2', files('fused.c'), ['avx2-128', 'aes', 'clmul']],
    ['gcm_aesni_ssse3', files('fused.c'), ['ssse3', 'aes', 'clmul']],
  ]
elif on_arm
  kernel_variants += [['gcm_armv8', files('fused.c'), ['neon', 'crypto']]]
endif
