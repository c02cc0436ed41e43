# What the benchmark and `tranche speed` share. These are sources, not a library, since the
# benchmark builds them on two OpenSSLs.
timing = declare_dependency(
  sources: files('evp.c', 'evp_cipher.c', 'messages.c', 'sampler.c', 'task.c'),
  include_directories: '.',
  dependencies: [catalogue, kernels, cc.find_library('m'), dependency('threads')],
)
