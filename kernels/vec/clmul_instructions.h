/*
 * The CPU's carry-less multiply, 64 by 64 bits to 128, in every lane of a vec: of the low words, of
 * the high words, and "cross", which is a.low * b.high + a.high * b.low.
 */
#pragma once

#include "vec/vec.h"

#if defined(__aarch64__)

INLINE vec vec_clmul_low(vec a, vec b)
{
    return (vec)vreinterpretq_u64_p128(
        vmull_p64(vgetq_lane_p64((poly64x2_t)a, 0), vgetq_lane_p64((poly64x2_t)b, 0)));
}

INLINE vec vec_clmul_high(vec a, vec b)
{
    return (vec)vreinterpretq_u64_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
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
