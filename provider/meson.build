provider_include = include_directories('.')

# The provider takes constants and types from OpenSSL, but links none of it: a second libcrypto in
# the process would lose its errors, and the host's own may not be in reach.
openssl_headers = libcrypto.partial_dependency(compile_args: true, includes: true)
module_args = ['-ffunction-sections', '-fdata-sections']
module_link_args = ['-Wl,--gc-sections', '-Wl,--exclude-libs,ALL']

# Dispatch tables are all pointers. Packed, each takes a bit to relocate instead of 24 bytes, but
# the linker does not know whether the loader can read that.
if cc.compiles('#include <features.h>\nint packs[__GLIBC_PREREQ(2, 36) ? 1 : -1];', name: 'glibc 2.36')
  module_link_args += cc.get_supported_link_arguments('-Wl,-z,pack-relative-relocs')
endif

# All of the provider, as a library: the engine takes common/ from it, and some tests the rest.
provider_library = static_library(
  'provider',
  'algorithms.c',
  'ciphers.c',
  'common/block_cipher.c',
  'common/cipher.c',
  'common/ctr_cipher.c',
  'common/gcm_cipher.c',
  'common/picks.c',
  'common/reason.c',
  'common/ssl3_hash.c',
  'common/trivium_cipher.c',
  'ctr_functions.c',
  'digests.c',
  'gcm_functions.c',
  'params.c',
  'plain_params.c',
  'provider.c',
  'sha_digests.c',
  'short_digests.c',
  c_args: module_args,
  dependencies: [kernels, openssl_headers],
  gnu_symbol_visibility: 'hidden',
)

# Not shared_module(), which allows undefined symbols.
provider_module = shared_library(
  'tranche',
  name_prefix: '',
  objects: provider_library.extract_all_objects(recursive: false),
  dependencies: kernels,
  link_args: module_link_args,
  install: true,
  install_dir: module_dir,
)

have_engine = cc.has_function('ENGINE_new', dependencies: libcrypto)
if have_engine
  subdir('engine')
else
  message('OpenSSL @0@ has no engines, so only the provider is built'.format(libcrypto.version()))
endif
