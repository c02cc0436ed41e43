/*
 * ARIA's two layers on one block, in general registers. All sixteen bytes share one pass through
 * the circuit of the bare inversion, and the S-boxes' maps are done on whole words around it.
 */
#pragma once

#include "block/sbox/sbox.h"
#include "vec/words32.h"

/* Little-endian. */
typedef struct {
    uint64_t first, second;
} state;

INLINE state state_from_block(block x)
{
    const block words = block_from_le64(x[0], x[1]);
    return (state){words[0], words[1]};
}

INLINE block state_to_block(state x)
{
    return block_from_le64(x.first, x.second);
}

INLINE state state_xor(state a, state b)
{
    return (state){a.first ^ b.first, a.second ^ b.second};
}

/* A linear map of each byte. Diagonal d has the bits that take the bit d - 7 places below them. */
INLINE uint64_t map_by_diagonals(uint64_t x, const uint64_t diagonals[15])
{
    uint64_t sums[4] = {0};
    UNROLL
    for (unsigned d = 0; d < 15; d++)
        sums[d % 4] ^= (d < 7 ? x >> (7 - d) : x << (d - 7)) & diagonals[d];
    return gate(gate(sums[0]) ^ gate(sums[1])) ^ gate(gate(sums[2]) ^ gate(sums[3]));
}

/* Odd rounds have `shift` 0, and even ones 2. */
INLINE state substitute(state x, unsigned shift)
{
    /* One word takes the bytes for S1 and S2, and the other those for X1 and X2. */
    uint64_t words[] = {x.first, x.second};
    uint64_t *const for_s = &words[shift / 2], *const for_x = &words[1 - shift / 2];
    vec_exchange(&words[0], &words[1], 16);
    *for_x = map_by_diagonals(*for_x, aria_before_x);
    sbox_words(words, 2, &inversion);
    *for_s = map_by_diagonals(*for_s, aria_after_s);
    vec_exchange(&words[0], &words[1], 16);
    return (state){words[0], words[1]};
}

/* Byte i is the sum of byte i of a, byte i ^ 1 of b, byte i ^ 2 of c and byte i ^ 3 of d. */
INLINE uint64_t mix(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t far = c ^ __builtin_bswap32(b);
    return a ^ __builtin_bswap32(d) ^ rotate_left32(far, 16);
}

/* The diffusion of x, plus the key. */
INLINE state diffuse(state x, state key)
{
    const uint32_t a = (uint32_t)x.first, b = (uint32_t)(x.first >> 32);
    const uint32_t c = (uint32_t)x.second, d = (uint32_t)(x.second >> 32);
    return (state){key.first ^ mix(b ^ c, c ^ d, b ^ d, a) ^ mix(a ^ c, b, a ^ d, c ^ d) << 32,
                   key.second ^ mix(a ^ b, a ^ d, c, b ^ d) ^ mix(d, a ^ c, a ^ b, b ^ c) << 32};
}
