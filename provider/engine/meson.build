engine_module = shared_library(
  'tranche-engine',
  'ciphers.c',
  'digests.c',
  'engine.c',
  name_prefix: '',
  include_directories: provider_include,
  link_with: provider_library,
  dependencies: [catalogue, kernels, libcrypto],
  link_args: module_link_args,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: engine_dir,
)
