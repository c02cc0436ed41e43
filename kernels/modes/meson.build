kernel_sources += files('block.c', 'ctr.c', 'gcm.c', 'gcm_separate.c')
