/* The workloads. Lengths are chosen to reach every loop and every tail of the widest kernels. */
#pragma once

#include "check.h"

/* These call a kernel directly, or through the modes. */
workload block_work, ghash_work, gcm_work, sha1_work, sha256_work, sha256_batch_work;
workload shorthash_work, shorthash_batch_work, trivium_work, trivium_sliced_work;

/* These go through EVP, to whichever provider was loaded last. */
workload evp_sha1_work, evp_sha256_work, evp_shorthash_work;

/* So do these, and they take any cipher. */
workload evp_cipher_work; /* All that its mode can do. */
workload evp_round_trip;  /* One short message each way, with no padding and a public IV. */
workload evp_rekey_work;  /* New keys for used contexts. */

/* Faults that the checks must find. */
workload planted_load, planted_branch, planted_multiply;
workload planted_on_stack, planted_byte, planted_on_heap, planted_in_register, planted_in_word;
