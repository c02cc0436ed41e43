#include "base/families.h"

#include "block/aes/aes.h"
#include "block/aria/aria.h"
#include "block/camellia/camellia.h"
#include "block/des/des.h"
#include "block/sm4/sm4.h"
#include "modes/gcm_kernel.h"
#include "sha/sha256_batch.h"
#include "shorthash/batch.h"
#include "trivium/sliced.h"

const struct kernel_family *const all_families[] = {
    &aes_family,
    &aria_family,
    &camellia_family,
    &des_family,
    &sm4_family,
    &ghash_family,
    &gcm_family,
    &sha1_family,
    &sha256_family,
    &sha256_batch_family,
    &shorthash_family,
    &shorthash_batch_family,
    &trivium_family,
    &trivium_sliced_family,
    NULL,
};
