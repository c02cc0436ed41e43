/* The hybrids' second branch: SHA-256's rounds, with the input as their state and no message. */
#pragma once

#include "sha/sha256_round.h"

/* The input's little-endian words are f e b a h g d c. */
static const uint8_t sha_word_at[8] = {5, 4, 1, 0, 7, 6, 3, 2};

enum { SHA_ROUNDS_STEP = 10 }; /* Both hybrids' counts are multiples of this. */

#ifdef SHA_INSTRUCTIONS

#include "vec/sha256_bare.h"

INLINE void sha_branch(block out[2], const uint8_t in[32], size_t rounds)
{
    out[0] = block_load(in);
    out[1] = block_load(in + LANE_BYTES);
    sha256_bare_rounds(out, sha256_k, rounds);
}

#else

INLINE void sha_branch(block out[2], const uint8_t in[32], size_t rounds)
{
    uint32_t s[8];
    UNROLL
    for (size_t i = 0; i < 8; i++)
        s[sha_word_at[i]] = load_le32(in + 4 * i);
    for (size_t t = 0; t < rounds; t += SHA_ROUNDS_STEP) {
        UNROLL
        for (size_t i = 0; i < SHA_ROUNDS_STEP; i++)
            sha256_round(s, sha256_k[t + i]);
    }
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *at = sha_word_at + 4 * i;
        out[i] = block_from_le64(s[at[0]] | (uint64_t)s[at[1]] << 32,
                                 s[at[2]] | (uint64_t)s[at[3]] << 32);
    }
}

#endif
