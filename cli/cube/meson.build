openmp = dependency('openmp', required: false, disabler: true)
# When it reconfigures, meson can report an OpenMP that has no header.
if not openmp.found() or not cc.check_header('omp.h')
  openmp = disabler()
  warning('tranche-cube is left out: it needs OpenMP (for clang, libomp)')
endif

tranche_cube = executable(
  'tranche-cube',
  files('linear.c', 'main.c', 'recover.c', 'search.c', 'sums.c', 'table.c', 'terminal.c', 'verify.c'),
  dependencies: [libtranche, openmp, cc.find_library('m')],
  install: true,
  install_rpath: get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir'),
)

custom_target(
  input: 'tranche-cube.1.scd',
  output: '@BASENAME@',
  command: scdoc,
  feed: true,
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
