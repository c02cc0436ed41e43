pytest = find_program('pytest-3', 'pytest', required: false, disabler: true)
if not pytest.found()
  warning('Without pytest, the commands are not tested')
endif
pytest_env = {'TRANCHE_BUILD': meson.project_build_root()}

# Programs that the tests run.
test_aids = [
  executable('who_serves', 'who_serves.c', dependencies: libcrypto),
  shared_module('other_cpu', 'other_cpu.c', name_prefix: '', dependencies: [libcrypto.partial_dependency(compile_args: true, includes: true), cc.find_library('dl')]),
  shared_module('tranche-pretender', 'pretender.c', name_prefix: '', dependencies: [catalogue.partial_dependency(includes: true), kernels.partial_dependency(includes: true)], override_options: 'b_sanitize=none'),
]

foreach name : ['config', 'enable', 'policy', 'preference', 'process', 'run', 'scripts', 'speed', 'status']
  test(
    name,
    pytest,
    args: files('test_@0@.py'.format(name)),
    depends: [tranche_command, provider_module, test_aids] + (have_engine ? [engine_module] : []),
    env: pytest_env,
    suite: 'cli',
    timeout: 300,
  )
endforeach
