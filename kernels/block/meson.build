subdir('aes')
