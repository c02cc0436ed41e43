command_code = declare_dependency(
  sources: files('default_module.c'),
  link_with: static_library(
    'command',
    'config.c',
    'diagnose.c',
    'drop_in.c',
    'enable.c',
    'extend.c',
    'files.c',
    'host_config.c',
    'inspect.c',
    'main.c',
    'marks.c',
    'policy.c',
    'privileges.c',
    'process.c',
    'run.c',
    'speed.c',
    'speed_rows.c',
    'status.c',
    'stock.c',
    'survey.c',
    'text.c',
    'trial.c',
    dependencies: [catalogue, kernels, timing, libcrypto],
    link_with: provider_library, # For the names of the kernels' families.
  ),
  dependencies: [libcrypto, cc.find_library('dl')],
)

tranche_command = executable(
  'tranche',
  c_args: '-DDEFAULT_MODULE="@0@"'.format(provider_module.full_path()),
  dependencies: command_code,
)
subdir('installed')
subdir('man')
subdir('cube')
