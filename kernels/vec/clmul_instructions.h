/*
 * The CPU's carry-less multiply, 64 by 64 bits to 128, in every lane of a vec: of the low words, of
 * the high words, and "cross", which is a.low * b.high + a.high * b.low.
 */
#pragma once

#include "vec/vec.h"

#if defined(__aarch64__)

/* The intrinsic takes words, so GCC loads a key's low word again apart from the whole key. */
INLINE vec vec_clmul_low(vec a, vec b)
{
    vec product;
    __asm__("pmull %0.1q, %1.1d, %2.1d" : "=w"(product) : "w"(a), "w"(b));
    return product;
}

INLINE vec vec_clmul_high(vec a, vec b)
{
    vec product;
    __asm__("pmull2 %0.1q, %1.2d, %2.2d" : "=w"(product) : "w"(a), "w"(b));
    return product;
}

INLINE vec vec_clmul_cross(vec a, vec b)
{
    vec swapped = vec_shuffle32(b, 2, 3, 0, 1);
    return vec_clmul_low(a, swapped) ^ vec_clmul_high(a, swapped);
}

#else

#if VEC_BYTES == 16
#define X86_CLMUL _mm_clmulepi64_si128
#else
#define X86_CLMUL X86(clmulepi64_epi128)
#endif

INLINE vec vec_clmul_low(vec a, vec b)
{
    return (vec)X86_CLMUL((x86_vec)a, (x86_vec)b, 0x00);
}

INLINE vec vec_clmul_high(vec a, vec b)
{
    return (vec)X86_CLMUL((x86_vec)a, (x86_vec)b, 0x11);
}

INLINE vec vec_clmul_cross(vec a, vec b)
{
    return (vec)X86_CLMUL((x86_vec)a, (x86_vec)b, 0x01) ^
           (vec)X86_CLMUL((x86_vec)a, (x86_vec)b, 0x10);
}

#endif
