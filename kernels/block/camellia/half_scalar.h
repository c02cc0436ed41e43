/* Camellia's F on one block, in 64-bit words. A half is one of them, and has no other basis. */
#pragma once

#include "block/sbox/sbox.h"
#include "vec/words32.h"

typedef uint64_t half;

/* The bytes that go to s2, s3 and s4. */
static const uint64_t S2_BYTES = 0x00ff0000ff000000, S3_BYTES = 0x0000ff0000ff0000,
                      S4_BYTES = 0x000000ff0000ff00;

INLINE half half_from_word(uint64_t word)
{
    return word;
}

INLINE uint64_t half_to_word(half x)
{
    return x;
}

INLINE half half_of_key(const block *key)
{
    return (*key)[0];
}

INLINE half half_of_block(block x, unsigned index)
{
    return HOST_IS_BIG_ENDIAN ? x[index] : __builtin_bswap64(x[index]);
}

INLINE block join_halves(half left, half right)
{
    return block_from_be64(left, right);
}

INLINE half into_basis(half x)
{
    return x;
}

INLINE half out_of_basis(half x)
{
    return x;
}

/* The chosen bytes, each rotated left, and zeros between them. */
INLINE uint64_t rotate_bytes(uint64_t x, uint64_t chosen, unsigned bits)
{
    const uint64_t wrapped = in_every_byte((uint8_t)((1 << bits) - 1));
    return (x << bits & (chosen & ~wrapped)) | (x >> (8 - bits) & (chosen & wrapped));
}

/* sum ^ P(S(x)) */
INLINE half add_f(half sum, half x)
{
    x = (x & ~S4_BYTES) | rotate_bytes(x, S4_BYTES, 1);
    sbox_words(&x, 1, &camellia_s1);
    x = (x & ~(S2_BYTES | S3_BYTES)) | rotate_bytes(x, S2_BYTES, 1) | rotate_bytes(x, S3_BYTES, 7);

    uint32_t left = (uint32_t)(x >> 32), right = (uint32_t)x;
    left ^= rotate_left32(right, 8);
    right ^= rotate_left32(left, 16);
    left ^= rotate_left32(right, 24);
    right ^= rotate_left32(left, 24);
    return sum ^ left ^ (uint64_t)right << 32;
}
