project(
  'tranche',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2', 'b_pie=true'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DTRANCHE_VERSION="@0@"'.format(meson.project_version()),
  '-Wno-psabi',  # On 32-bit x86, about passing vectors between functions that are always inlined.
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  language: 'c',
)

add_project_arguments(
  cc.get_supported_arguments(
    '-fdebug-default-version=4',  # Valgrind before 3.20 cannot read clang's DWARF 5.
    '-fstack-protector-strong',
    '-fstack-clash-protection',
    host_machine.cpu_family() == 'aarch64' ? '-mbranch-protection=standard' : '-fcf-protection',
  ),
  language: 'c',
)
add_project_link_arguments('-Wl,-z,relro,-z,now,-z,noexecstack', language: 'c')

subdir('kernels')
subdir('lib')

if get_option('openssl')
  libcrypto = dependency('libcrypto', version: '>= 3.0')
  libssl = dependency('libssl', version: '>= 3.0')

  if get_option('module_dir') == 'openssl'
    module_dir = libcrypto.get_variable(pkgconfig: 'modulesdir')
    engine_dir = libcrypto.get_variable(pkgconfig: 'enginesdir', default_value: module_dir)
  else
    module_dir = get_option('prefix') / get_option('libdir') / get_option('module_dir')
    engine_dir = module_dir
  endif

  subdir('provider')
  subdir('conf')
  subdir('timing')
  subdir('cli')
  subdir('bench')
endif

if get_option('tests')
  subdir('tests')
endif
