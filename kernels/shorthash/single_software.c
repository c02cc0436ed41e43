/* One input at a time, without AES instructions. The build names the AES_ROUND header. */
#include AES_ROUND

#include "shorthash/md_compress.h"

/* The rounds are long, so all the hashes share one copy. Their header gives the mark. */
WORKER stack_mark any_hash(enum shorthash hash, const uint8_t *in, uint8_t *digest)
{
    hash_by_recipe(recipes[hash], in, digest);
    return mark_of_rounds();
}

OUT_OF_LINE void hash_and_scrub(const uint8_t *in, uint8_t *digest, enum shorthash hash)
{
    scrub(any_hash(hash, in, digest));
}

#define DEFINE_HASH(name, hash)                          \
    static void name(const uint8_t *in, uint8_t *digest) \
    {                                                    \
        hash_and_scrub(in, digest, hash);                \
    }

DEFINE_HASH(areion256_dm, AREION256_DM)
DEFINE_HASH(areion512_dm, AREION512_DM)
DEFINE_HASH(simpira256_dm, SIMPIRA256_DM)
DEFINE_HASH(areion_sha256, AREION_SHA256)
DEFINE_HASH(simpira_sha256, SIMPIRA_SHA256)

INLINE stack_mark areion512_step(const uint8_t in[64], uint8_t digest[32])
{
    return any_hash(AREION512_DM, in, digest);
}

static void md_compress(uint8_t chain[32], const uint8_t *data, size_t blocks)
{
    scrub(md_worker(chain, data, blocks));
}

const struct shorthash_ops KERNEL = {
    .hash[AREION256_DM] = areion256_dm,
    .hash[AREION512_DM] = areion512_dm,
    .hash[SIMPIRA256_DM] = simpira256_dm,
    .hash[AREION_SHA256] = areion_sha256,
    .hash[SIMPIRA_SHA256] = simpira_sha256,
    .areion_md_compress = md_compress,
};
