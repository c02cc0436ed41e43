/* The hashes that need only the AES instructions. */
#include "shorthash/single_hardware.h"

#include "shorthash/md_compress.h"

DEFINE_HASH(hardware_areion256_dm, AREION256_DM)
DEFINE_HASH(hardware_areion512_dm, AREION512_DM)
DEFINE_HASH(hardware_simpira256_dm, SIMPIRA256_DM)

INLINE stack_mark areion512_step(const uint8_t in[64], uint8_t digest[32])
{
    hash_by_recipe(recipes[AREION512_DM], in, digest);
    return stack_mark_here();
}

void hardware_areion_md_compress(uint8_t chain[32], const uint8_t *data, size_t blocks)
{
    scrub(md_worker(chain, data, blocks));
}
