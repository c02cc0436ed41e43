/* One input at a time: the template of shorthash_family. The build names the AES_ROUND header. */
#include AES_ROUND

#include "shorthash/single.h"

#ifdef ROUNDS_ARE_SHORT

/* Each hash is its own straight run of instructions. */
#define DEFINE_HASH(name, hash)                                         \
    WORKER stack_mark name##_worker(const uint8_t *in, uint8_t *digest) \
    {                                                                   \
        hash_by_recipe(recipes[hash], in, digest);                      \
        return stack_mark_here();                                       \
    }                                                                   \
    static void name(const uint8_t *in, uint8_t *digest)                \
    {                                                                   \
        scrub(name##_worker(in, digest));                               \
    }

#else

/* Rounds in software are long, so all the hashes share one copy. Their header gives the mark. */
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

#endif

DEFINE_HASH(areion256_dm, AREION256_DM)
DEFINE_HASH(areion512_dm, AREION512_DM)
DEFINE_HASH(simpira256_dm, SIMPIRA256_DM)
DEFINE_HASH(areion_sha256, AREION_SHA256)
DEFINE_HASH(simpira_sha256, SIMPIRA_SHA256)

WORKER stack_mark md_worker(uint8_t chain[32], const uint8_t *data, size_t blocks)
{
    uint8_t in[2 * AREION_MD_BLOCK_BYTES], *in_chain = in + AREION_MD_BLOCK_BYTES;
    stack_mark mark = stack_mark_here();
    copy_32_bytes(in_chain, chain);
    for (; blocks > 0; blocks--, data += AREION_MD_BLOCK_BYTES) {
        copy_32_bytes(in, data);
#ifdef ROUNDS_ARE_SHORT
        hash_by_recipe(recipes[AREION512_DM], in, in_chain);
#else
        mark = any_hash(AREION512_DM, in, in_chain);
#endif
    }
    copy_32_bytes(chain, in_chain);
    return stack_mark_deeper(mark, stack_mark_here());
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
    .few = FEW_INPUTS,
};
