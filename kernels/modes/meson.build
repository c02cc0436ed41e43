kernel_sources += files('block.c', 'ctr.c', 'gcm.c', 'gcm_separate.c', 'gcm_table.c')

if on_x86
  # Every way out is through scrub(), which has its own.
  no_vzeroupper = ['-mno-vzeroupper']
  kernel_variants += [
    ['gcm_vaes_avx512', files('gcm_fused.c'), ['avx512', 'vaes', 'vclmul'], no_vzeroupper],
    ['gcm_vaes_avx2', files('gcm_fused.c'), ['avx2', 'vaes', 'vclmul'], no_vzeroupper],
    ['gcm_aesni_avx2', files('gcm_fused.c'), ['avx2-128', 'aes', 'clmul']],
    ['gcm_aesni_ssse3', files('gcm_fused.c'), ['ssse3', 'aes', 'clmul']],
  ]
elif on_arm
  kernel_variants += [['gcm_armv8', files('gcm_fused.c'), ['neon', 'crypto']]]
endif
