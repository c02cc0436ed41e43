/*
 * SM4's T on one block, where a vec has byte shuffles. A word fills all four columns of a vec, with
 * its bytes in memory order, so ShiftRows does not disturb it.
 */
#pragma once

#include "block/sbox/sbox.h"
#include "vec/words32.h"

typedef vec word;

INLINE word word_of_key(const block *key)
{
    return *key;
}

/* The linear S-box of each byte of a number. */
INLINE uint32_t substitute_number(uint32_t x)
{
    return (uint32_t)sbox_scattered((vec)vec32_splat(x), &sm4_s)[0];
}

INLINE block key_from_number(uint32_t key)
{
    return map_bytes((vec)vec32_splat(__builtin_bswap32(key)), &sm4_into_basis);
}

INLINE void split_block(word words[4], block x)
{
    x = map_bytes(x, &sm4_into_basis);
    words[0] = vec_shuffle32(x, 0, 0, 0, 0);
    words[1] = vec_shuffle32(x, 1, 1, 1, 1);
    words[2] = vec_shuffle32(x, 2, 2, 2, 2);
    words[3] = vec_shuffle32(x, 3, 3, 3, 3);
}

INLINE block join_words(word a, word b, word c, word d)
{
    return map_bytes(vec_zip_low64(vec_zip_low32(a, b), vec_zip_low32(c, d)), &sm4_out_of_basis);
}

/* Rotates the word left by whole bytes. */
INLINE word rotate_word(word x, unsigned bytes)
{
    return vec_shuffle8(x, (vec)vec32_splat(rotate_right32((uint32_t)0x03020100, 8 * bytes)));
}

/* sum ^ L(S(x)) */
INLINE word add_t(word sum, word x)
{
    const word far = sbox_scattered(x, &sm4_far);
    const word middle = vec_barrier(rotate_word(far, 1) ^ rotate_word(far, 2));
    const word own = vec_barrier(sum ^ vec_barrier(sbox_scattered(x, &sm4_near)));
    return middle ^ vec_barrier(own ^ rotate_word(sbox_scattered(x, &sm4_near_and_far), 3));
}

INLINE word word_barrier(word x)
{
    return vec_barrier(x);
}
