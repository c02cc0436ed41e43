/*
 * The loop of PBKDF2 on SHA instructions, with all of its state in registers. The includer has
 * defined DIGEST_BYTES and hash_state, and state_load(), state_store_digest() and add_blocks() as
 * sha_instructions.h and sha256_hardware.h describe them.
 */
#pragma once

#include "sha/padding.h"
#include "vec/vec.h"

/* Replaces the digest at the start of each block with its hash, from the keyed state. */
INLINE void hash_digests(const uint32_t *keyed, uint8_t (*blocks)[SHA_BLOCK_BYTES], size_t count)
{
    hash_state s[MAX_HMAC_CHAINS];
    const uint8_t *data[MAX_HMAC_CHAINS];
    UNROLL
    for (size_t m = 0; m < count; m++) {
        s[m] = state_load(keyed);
        data[m] = blocks[m];
    }
    add_blocks(s, data, 0, count);
    UNROLL
    for (size_t m = 0; m < count; m++) {
        uint8_t digest[DIGEST_BYTES];
        state_store_digest(digest, s[m]);
        UNROLL
        for (size_t at = 0; at < SHA_BLOCK_BYTES; at += LANE_BYTES)
            block_store(blocks[m] + at,
                        sha_padded_piece(digest, SHA_BLOCK_BYTES + DIGEST_BYTES, at));
    }
}

/* `count` is known at compile time. */
INLINE void iterate_chains(const uint32_t *inner, const uint32_t *outer, struct hmac_chain *chains,
                           size_t count, uint64_t rounds)
{
    uint8_t blocks[MAX_HMAC_CHAINS][SHA_BLOCK_BYTES];
    UNROLL
    for (size_t m = 0; m < count; m++) {
        UNROLL
        for (size_t at = 0; at < SHA_BLOCK_BYTES; at += LANE_BYTES)
            block_store(blocks[m] + at,
                        sha_padded_piece(chains[m].last, SHA_BLOCK_BYTES + DIGEST_BYTES, at));
    }
    for (; rounds > 0; rounds--) {
        hash_digests(inner, blocks, count);
        hash_digests(outer, blocks, count);
        UNROLL
        for (size_t m = 0; m < count; m++)
            xor_bytes(chains[m].sum, chains[m].sum, blocks[m], sizeof chains[m].sum);
    }
}

WORKER stack_mark iterate_worker(const uint32_t *inner, const uint32_t *outer,
                                 struct hmac_chain *chains, size_t count, uint64_t rounds)
{
    _Static_assert(MAX_HMAC_CHAINS == 2, "one case for each count");
    if (count == 1)
        iterate_chains(inner, outer, chains, 1, rounds);
    else
        iterate_chains(inner, outer, chains, 2, rounds);
    return stack_mark_here();
}

static void iterate(const uint32_t *inner, const uint32_t *outer, struct hmac_chain *chains,
                    size_t count, uint64_t rounds)
{
    scrub(iterate_worker(inner, outer, chains, count, rounds));
}
