#include "shorthash/batch.h"

#include "base/secret_memory.h"
#include "shorthash/md_padding.h"
#include "shorthash/recipes.h"

enum { DIGEST = SHORTHASH_DIGEST_BYTES, CHUNK = 4 * SHORTHASH_BATCH };

/* In a buffer of `slots`. Knowing that bound, gcc would clear them with REP STOS, which is slow. */
INLINE size_t slots_used(const struct shorthash_batch_ops *ops, size_t count, size_t slots)
{
    return (size_t)value_barrier(min_size((count + ops->group - 1) & -ops->group, slots));
}

/* `in` and `digests` have room for count, rounded up to the group. */
static void hash_padded(const struct shorthash_batch_ops *ops, enum shorthash hash,
                        const uint8_t *in, size_t count, uint8_t *digests)
{
    if (recipes[hash].sha_rounds == 0) {
        ops->aes(hash, in, in, digests, count);
        return;
    }
    _Alignas(CACHE_LINE) uint8_t addends[CHUNK * DIGEST];
    for (size_t done = 0; done < count; done += CHUNK) {
        size_t now = min_size(count - done, CHUNK), at = done * DIGEST;
        ops->sha(recipes[hash].sha_rounds, in + at, addends, now);
        ops->aes(hash, in + at, addends, digests + at, now);
    }
    wipe(addends, slots_used(ops, count, CHUNK) * DIGEST);
}

void shorthash_batch(const struct shorthash_batch_ops *ops, enum shorthash hash, const uint8_t *in,
                     size_t count, uint8_t *digests)
{
    if (recipes[hash].sha_rounds && ops->hybrids) {
        ops->hybrids(hash, in, digests, count);
        return;
    }
    size_t len = shorthash_input_bytes(hash), rest = count & (ops->group - 1), whole = count - rest;
    if (whole > 0)
        hash_padded(ops, hash, in, whole, digests);
    if (rest > 0) {
        _Alignas(CACHE_LINE) uint8_t staged[SHORTHASH_BATCH * SHORTHASH_MAX_INPUT];
        memset(staged + rest * len, 0, (ops->group - rest) * len);
        copy_secret(staged, in + whole * len, rest * len);
        hash_padded(ops, hash, staged, rest, staged);
        copy_secret(digests + whole * DIGEST, staged, rest * DIGEST);
        wipe(staged, ops->group * len);
    }
}

/* The 16 bytes at offset `at` of a message followed by zeros. */
INLINE block message_piece(const uint8_t *message, size_t len, size_t at)
{
    if (at + LANE_BYTES <= len)
        return block_load(message + at);
    return at < len ? block_load_partial(message + at, len - at) : (block){0};
}

void areion_md_batch(const struct shorthash_batch_ops *ops, const uint8_t *in, size_t len,
                     size_t count, uint8_t *digests)
{
    uint8_t padding[2 * AREION_MD_BLOCK_BYTES] = {0};
    size_t whole = len - len % AREION_MD_BLOCK_BYTES;
    size_t padded_len = whole + md_pad(padding, len) * AREION_MD_BLOCK_BYTES;

    _Alignas(CACHE_LINE) uint8_t inputs[SHORTHASH_BATCH][SHORTHASH_MAX_INPUT];
    _Alignas(CACHE_LINE) uint8_t chains[SHORTHASH_BATCH][DIGEST];
    size_t used = slots_used(ops, count, SHORTHASH_BATCH);
    memset(inputs, 0, used * sizeof inputs[0]);
    for (size_t done = 0; done < count; done += SHORTHASH_BATCH) {
        size_t now = min_size(count - done, SHORTHASH_BATCH);
        for (size_t i = 0; i < now; i++)
            md_start(chains[i]);
        for (size_t at = 0; at < padded_len; at += AREION_MD_BLOCK_BYTES) {
            static const uint8_t no_padding[AREION_MD_BLOCK_BYTES];
            const uint8_t *pad = at < whole ? no_padding : padding + (at - whole);
            for (size_t i = 0; i < now; i++) {
                const uint8_t *message = len ? in + (done + i) * len : in;
                UNROLL
                for (size_t j = 0; j < AREION_MD_BLOCK_BYTES; j += LANE_BYTES)
                    block_store(inputs[i] + j,
                                message_piece(message, len, at + j) ^ block_load(pad + j));
                copy_32_bytes(inputs[i] + AREION_MD_BLOCK_BYTES, chains[i]);
            }
            ops->aes(AREION512_DM, (uint8_t *)inputs, (uint8_t *)inputs, (uint8_t *)chains, now);
        }
        copy_secret(digests + done * DIGEST, (uint8_t *)chains, now * DIGEST);
    }
    wipe(inputs, used * sizeof inputs[0]);
    wipe(chains, used * sizeof chains[0]);
}
