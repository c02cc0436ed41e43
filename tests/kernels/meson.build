# Slow, literal transcriptions of the standards, for the kernels to be compared with.
reference = declare_dependency(
  link_with: static_library(
    'reference',
    '../reference/aes.c',
    '../reference/aria.c',
    '../reference/camellia.c',
    '../reference/des.c',
    '../reference/ghash.c',
    '../reference/sha.c',
    '../reference/shorthash.c',
    '../reference/sm4.c',
    '../reference/trivium.c',
    'block_checks.c',
    dependencies: [kernels, test_support],
  ),
)

kernel_tests = [
  'aes',
  'aes_circuits',
  'aria',
  'camellia',
  'ctr',
  'des',
  'dispatch',
  'every_kernel',
  'gcm',
  'ghash',
  'ocb',
  'sbox',
  'sha',
  'sha256_batch',
  'shorthash',
  'sm4',
  'trivium',
  'trivium_sliced',
  'xts',
]
foreach name : kernel_tests
  program = executable(
    'test_' + name,
    'test_@0@.c'.format(name),
    dependencies: [each_kernel, kernels, test_support, reference],
  )
  test(name, program, env: test_env, suite: 'kernels', timeout: 300)
endforeach
