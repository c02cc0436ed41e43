/* SM4's T on one block, in general registers. A word is a number, and has no other basis. */
#pragma once

#include "block/sbox/sbox.h"
#include "vec/words32.h"

typedef uint32_t word;

INLINE word word_of_key(const block *key)
{
    return (word)(*key)[0];
}

/* The linear S-box of each byte of a number. */
INLINE uint32_t substitute_number(uint32_t x)
{
    uint64_t wide = x;
    sbox_words(&wide, 1, &sm4_s);
    return (uint32_t)wide;
}

INLINE block key_from_number(uint32_t key)
{
    return (block){key};
}

INLINE void split_block(word words[4], block x)
{
    UNROLL
    for (size_t i = 0; i < 4; i++)
        words[i] = load_be32((const uint8_t *)&x + 4 * i);
}

INLINE block join_words(word a, word b, word c, word d)
{
    return block_from_be64((uint64_t)a << 32 | b, (uint64_t)c << 32 | d);
}

/* sum ^ L(S(x)) */
INLINE word add_t(word sum, word x)
{
    const word s = substitute_number(x);
    return u32_barrier(sum ^ s ^ rotate_left32(s, 24)) ^
           u32_barrier(rotate_left32(s, 2) ^ rotate_left32(s, 10)) ^ rotate_left32(s, 18);
}

INLINE word word_barrier(word x)
{
    return u32_barrier(x);
}
