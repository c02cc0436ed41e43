kernel_sources += files('known_answers.c', 'parallel.c', 'xex.c')

subdir('aes')
subdir('aria')
subdir('camellia')
subdir('des')
subdir('sbox')
subdir('sm4')
