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

# The catalogue is data alone, so the command, the tests and the benchmark can link it too.
catalogue = declare_dependency(
  link_with: static_library(
    'catalogue',
    'catalogue.c',
    c_args: module_args,
    dependencies: [kernels, openssl_headers],
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: provider_include,
)

provider_sources = files(
  'dispatch/borrow.c',
  'dispatch/choice.c',
  'dispatch/cipher.c',
  'dispatch/digests.c',
  'dispatch/drbg.c',
  'dispatch/offer.c',
  'dispatch/params.c',
  'dispatch/pbkdf2.c',
  'dispatch/provider.c',
  'dispatch/sha_digests.c',
  'dispatch/short_digests.c',
  'dispatch/stock.c',
  'rules/cipher.c',
  'rules/counting.c',
  'rules/des3_wrap.c',
  'rules/host.c',
  'rules/reason.c',
  'rules/ssl3_hash.c',
)
foreach mode : [
  'ccm',
  'ctr',
  'cts',
  'ecb_cbc',
  'feedback',
  'gcm',
  'gcm_siv',
  'ocb',
  'plain',
  'siv',
  'trivium',
  'wrap',
  'xts',
]
  provider_sources += files('dispatch' / mode + '.c', 'rules' / mode + '.c')
endforeach

# All of the provider, as a library: the engine takes rules/ from it, and some tests the rest.
provider_library = static_library(
  'provider',
  provider_sources,
  c_args: module_args,
  dependencies: [catalogue, kernels, openssl_headers],
  gnu_symbol_visibility: 'hidden',
)

# Not shared_module(), which allows undefined symbols.
provider_module = shared_library(
  'tranche',
  name_prefix: '',
  objects: provider_library.extract_all_objects(recursive: false),
  dependencies: [catalogue, kernels],
  link_args: module_link_args,
  install: true,
  install_dir: module_dir,
)

# Fedora has the functions, but their header is in a package of its own.
have_engine = (
  cc.has_function('ENGINE_new', dependencies: libcrypto)
  and cc.has_header_symbol('openssl/engine.h', 'ENGINE_new', dependencies: libcrypto)
)
if have_engine
  subdir('engine')
else
  message('OpenSSL @0@ has no engines, so only the provider is built'.format(libcrypto.version()))
endif
