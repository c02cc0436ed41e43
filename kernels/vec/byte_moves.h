/*
 * Moving bytes within lanes.
 *
 * The zips interleave the bytes of the low or high halves of a and b. vec_slide_bytes() moves those
 * of x to lower addresses, bringing in those of `next`, and vec_shift_bytes_down() brings in zeros.
 */
#pragma once

#include "vec/vec.h"

#ifdef __aarch64__

INLINE vec vec_zip_low8(vec a, vec b)
{
    return (vec)vzip1q_u8(AS_BYTES(a), AS_BYTES(b));
}

INLINE vec vec_zip_high8(vec a, vec b)
{
    return (vec)vzip2q_u8(AS_BYTES(a), AS_BYTES(b));
}

#define vec_slide_bytes(x, next, count) ((vec)vextq_u8(AS_BYTES(x), AS_BYTES(next), count))
#define vec_shift_bytes_down(x, count) vec_slide_bytes(x, vdupq_n_u8(0), count)

#else

INLINE vec vec_zip_low8(vec a, vec b)
{
    return (vec)X86(unpacklo_epi8)((x86_vec)a, (x86_vec)b);
}

INLINE vec vec_zip_high8(vec a, vec b)
{
    return (vec)X86(unpackhi_epi8)((x86_vec)a, (x86_vec)b);
}

#define vec_slide_bytes(x, next, count) \
    ((vec)X86(alignr_epi8)((x86_vec)(next), (x86_vec)(x), count))

#if VEC_BYTES == 16
#define vec_shift_bytes_down(x, count) ((vec)_mm_srli_si128((x86_vec)(x), count))
#else
#define vec_shift_bytes_down(x, count) ((vec)X86(bsrli_epi128)((x86_vec)(x), count))
#endif

#endif
