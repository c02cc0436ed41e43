/* 128 bits on 64-bit Arm. The operations are described in one_lane.h and x86.h. */
#pragma once

#include <arm_neon.h>

#include "vec/one_lane.h"

#define VEC_REGISTERS 32
#define VEC_HAS_BYTE_SHUFFLE 1

#define AS_BYTES(x) ((uint8x16_t)(x))

INLINE vec vec_barrier(vec x)
{
    __asm__("" : "+w"(x));
    return x;
}

INLINE vec vec_pin(vec x)
{
    __asm__ volatile("" : "+w"(x));
    return x;
}

INLINE vec vec_xor3(vec a, vec b, vec c)
{
    return a ^ b ^ c;
}

INLINE vec vec_select(vec mask, vec ones, vec zeros)
{
    return (vec)vbslq_u8(AS_BYTES(mask), AS_BYTES(ones), AS_BYTES(zeros));
}

INLINE vec vec_select_below32(vec32 x, int32_t bound, vec less, vec rest)
{
    return vec_select((vec)vcltq_s32((int32x4_t)x, vdupq_n_s32(bound)), less, rest);
}

INLINE vec vec_zip_low64(vec a, vec b)
{
    return __builtin_shufflevector(a, b, 0, 2);
}

INLINE vec vec_zip_high64(vec a, vec b)
{
    return __builtin_shufflevector(a, b, 1, 3);
}

INLINE vec vec_zip_low32(vec a, vec b)
{
    return (vec)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE vec vec_zip_high32(vec a, vec b)
{
    return (vec)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b);
}

#define vec_shuffle32(x, a, b, c, d) \
    ((vec)__builtin_shufflevector((vec32)(x), (vec32){0}, a, b, c, d))

INLINE vec vec_join32(vec a, vec b, size_t last)
{
    vec32 joined = (vec32)vec_zip_low64(a, b);
    if (last > 1)
        joined[3] = ((vec32)b)[last];
    return (vec)joined;
}

/* Writing a scalar clears the rest of its register, but GCC spends two more instructions on it. */
INLINE vec vec_isolate32(vec x, size_t word)
{
    vec isolated;
    if (word == 0)
        __asm__("dup %s0, %1.s[0]" : "=w"(isolated) : "w"(x));
    else if (word == 1)
        __asm__("dup %s0, %1.s[1]" : "=w"(isolated) : "w"(x));
    else if (word == 2)
        __asm__("dup %s0, %1.s[2]" : "=w"(isolated) : "w"(x));
    else
        __asm__("dup %s0, %1.s[3]" : "=w"(isolated) : "w"(x));
    return isolated;
}

#define vec_shift_bytes_up(x, count) ((vec)vextq_u8(vdupq_n_u8(0), AS_BYTES(x), 16 - (count)))

INLINE vec vec_shuffle8(vec x, vec indices)
{
    return (vec)vqtbl1q_u8(AS_BYTES(x), AS_BYTES(indices));
}

INLINE vec vec_reverse_bytes(vec x)
{
    return vec_shuffle8(x, vec_repeat(0x08090a0b0c0d0e0f, 0x0001020304050607));
}
