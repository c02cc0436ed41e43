/* Transposing square matrices of bits whose rows are vectors. */
#pragma once

#include "vec/vec.h"

/* Words as they lie in memory, at any alignment. */
typedef vec __attribute__((aligned(1), may_alias)) unaligned_vec;

/* The first 1 to VEC_BYTES bytes of a row. */
INLINE void vec_store_row(uint8_t *bytes, vec row, size_t len)
{
    if (len == VEC_BYTES)
        vec_store(bytes, row);
    else
#if VEC_BYTES == 8
        block_store_partial(bytes, block_from_le64(row, 0), len);
#else
        vec_store_partial(bytes, row, len);
#endif
}

/* The first `count` words of a row, one or more, in the machine's byte order. */
INLINE void vec_store_words(uint64_t *words, vec row, size_t count)
{
#if VEC_BYTES == 8
    (void)count;
    *words = row;
#else
    vec_store_partial((uint8_t *)words, row, 8 * count);
#endif
}

/*
 * Cuts a and b into groups of `bits` bits, a constant power of two, and swaps a's odd groups with
 * b's even ones.
 */
INLINE void vec_exchange(vec *a, vec *b, unsigned bits)
{
    vec x = *a, y = *b;
#if VEC_BYTES == 16
    if (bits == 64) {
        *a = vec_zip_low64(x, y);
        *b = vec_zip_high64(x, y);
        return;
    }
#elif VEC_BYTES == 32
    if (bits >= 64) {
        *a = bits == 64 ? vec_zip_low64(x, y) : __builtin_shufflevector(x, y, 0, 1, 4, 5);
        *b = bits == 64 ? vec_zip_high64(x, y) : __builtin_shufflevector(x, y, 2, 3, 6, 7);
        return;
    }
#elif VEC_BYTES == 64
    if (bits >= 64) {
        *a = bits == 64    ? vec_zip_low64(x, y)
             : bits == 128 ? __builtin_shufflevector(x, y, 0, 1, 8, 9, 4, 5, 12, 13)
                           : __builtin_shufflevector(x, y, 0, 1, 2, 3, 8, 9, 10, 11);
        *b = bits == 64    ? vec_zip_high64(x, y)
             : bits == 128 ? __builtin_shufflevector(x, y, 2, 3, 10, 11, 6, 7, 14, 15)
                           : __builtin_shufflevector(x, y, 4, 5, 6, 7, 12, 13, 14, 15);
        return;
    }
#endif
    uint64_t even = UINT64_MAX / ((UINT64_C(1) << bits) + 1);
#if VEC_BYTES == 64
    if (bits >= 8) {
        /* One masked shuffle both moves the groups and merges them. */
        __mmask64 even_bytes = UINT64_MAX / ((1u << bits / 8) + 1);
        vec partners = vec_broadcast((block){0x0706050403020100, 0x0f0e0d0c0b0a0908}) ^
                       vec_splat64(0x0101010101010101 * (bits / 8));
        *a = (vec)_mm512_mask_shuffle_epi8((x86_vec)x, ~even_bytes, (x86_vec)y, (x86_vec)partners);
        *b = (vec)_mm512_mask_shuffle_epi8((x86_vec)y, even_bytes, (x86_vec)x, (x86_vec)partners);
        return;
    }
#elif VEC_BYTES == 16 && defined(__ARM_NEON)
    if (bits >= 8) {
        *a = bits == 8    ? (vec)vtrn1q_u8((uint8x16_t)x, (uint8x16_t)y)
             : bits == 16 ? (vec)vtrn1q_u16((uint16x8_t)x, (uint16x8_t)y)
                          : (vec)vtrn1q_u32((uint32x4_t)x, (uint32x4_t)y);
        *b = bits == 8    ? (vec)vtrn2q_u8((uint8x16_t)x, (uint8x16_t)y)
             : bits == 16 ? (vec)vtrn2q_u16((uint16x8_t)x, (uint16x8_t)y)
                          : (vec)vtrn2q_u32((uint32x4_t)x, (uint32x4_t)y);
        return;
    }
#endif
#ifdef vec_ternary
    /* Selects that overwrite the shifted words, which saves copying the mask. */
    *a = vec_ternary(y << bits, x, vec_splat64(even), 0xd8);
    *b = vec_ternary(x >> bits, y, vec_splat64(even), 0xe4);
#elif VEC_BYTES > 8 && defined(__ARM_NEON)
    /* Here a select is one instruction. */
    *a = vec_select(vec_splat64(even), x, y << bits);
    *b = vec_select(vec_splat64(even), x >> bits, y);
#else
    vec change = (x >> bits ^ y) & even;
    *a = x ^ change << bits;
    *b = y ^ change;
#endif
}

/*
 * Loads `count` rows (1, 2, 4 or 8) that lie `stride` apart, and whose numbers are `step` apart,
 * into `group`, and does the exchanges among them. A matrix is transposed once every row has been
 * through this for steps 1, 8 and 64, in any order.
 */
INLINE void vec_transpose_group(vec *group, size_t count, unsigned step, const vec *rows,
                                size_t stride)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        group[i] = rows[i * stride];
    UNROLL
    for (unsigned stage = 0; stage < 3; stage++) {
        unsigned distance = 1 << stage;
        UNROLL
        for (size_t i = 0; i < 8; i++)
            if (!(i & distance) && i + distance < count)
                vec_exchange(&group[i], &group[i + distance], distance * step);
    }
}
