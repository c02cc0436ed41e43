/* Multiplying secrets as integers: in general registers anywhere, and in SSE2's vectors. */
#pragma once

#include "vec/vec.h"

/* Not on Arm, whose small cores finish a 64-bit multiply early when an operand is short. */
#if VEC_BYTES == 8 && defined(__SIZEOF_INT128__) && !defined(__aarch64__)
#define VEC_HAS_MULTIPLY64 1

/* Returns the product's low half. */
INLINE vec vec_multiply64(vec a, vec b, vec *high)
{
#ifdef __x86_64__
    /* GCC would pass each 128-bit integer through the stack. */
    __asm__("mulq %2" : "+a"(a), "=d"(*high) : "r"(b) : "cc");
    return a;
#else
    unsigned __int128 product = (unsigned __int128)a * b;
    *high = (uint64_t)(product >> 64);
    return (uint64_t)product;
#endif
}
#endif

/* Each word's high half in its low half, and anything above that. */
INLINE vec vec_high_halves(vec x)
{
#if VEC_BYTES == 8
    return x >> 32;
#else
    return vec_shuffle32(x, 1, 1, 3, 3); /* Unlike a shift, it needs no copy of x. */
#endif
}

/*
 * vec_multiply32() by the low (0) or high (1) halves of stored words. For the high halves, four
 * bytes after them must be readable.
 */
INLINE vec vec_multiply_by_half(vec x, const vec *words, size_t half)
{
    const uint8_t *bytes = (const uint8_t *)words + 4 * (HOST_IS_BIG_ENDIAN ? 1 - half : half);
#if VEC_BYTES == 8
    uint32_t factor;
    memcpy(&factor, bytes, sizeof factor);
    return vec_multiply32(factor, x);
#else
    return vec_multiply32(vec_load(bytes), x);
#endif
}

/*
 * sum ^ x, in sum's own register and in the order written. Left alone, a compiler does all the
 * multiplies first and spills the products, or moves every sum to another register and back.
 */
INLINE vec vec_accumulate(vec sum, vec x)
{
#if VEC_BYTES == 8
    sum = vec_barrier(sum ^ x);
#else
    __asm__ volatile("pxor %1, %0" : "+x"(sum) : "x"(x));
#endif
    return sum;
}
