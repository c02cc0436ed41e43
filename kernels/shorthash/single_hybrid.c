/* The hybrids on the AES instructions, with or without SHA's, and the kernel that they complete. */
#include "shorthash/single_hardware.h"

static single_hash areion_sha256, simpira_sha256;

DEFINE_HASH(areion_sha256, AREION_SHA256)
DEFINE_HASH(simpira_sha256, SIMPIRA_SHA256)

const struct shorthash_ops KERNEL = {
    .hash[AREION256_DM] = hardware_areion256_dm,
    .hash[AREION512_DM] = hardware_areion512_dm,
    .hash[SIMPIRA256_DM] = hardware_simpira256_dm,
    .hash[AREION_SHA256] = areion_sha256,
    .hash[SIMPIRA_SHA256] = simpira_sha256,
    .areion_md_compress = hardware_areion_md_compress,
};
