witness = shared_module(
  'witness',
  'witness.c',
  name_prefix: '',
  dependencies: [catalogue, kernels.partial_dependency(includes: true), openssl_headers],
)

# The rest of this folder needs programs that `scripts/test apps` fetches.
test(
  'openssl',
  pytest,
  args: files('test_openssl.py'),
  depends: [tranche_command, provider_module, witness],
  env: pytest_env,
  suite: 'apps',
  timeout: 300,
)
