/* Moving bytes within the lanes of x86's vectors. */
#pragma once

#include "vec/vec.h"

/* Interleave the bytes of the low or high halves of each lane of a and b. */
INLINE vec vec_zip_low8(vec a, vec b)
{
    return (vec)X86(unpacklo_epi8)((x86_vec)a, (x86_vec)b);
}

INLINE vec vec_zip_high8(vec a, vec b)
{
    return (vec)X86(unpackhi_epi8)((x86_vec)a, (x86_vec)b);
}

/* Moves the bytes of each lane of x to lower addresses, bringing in those of `next`. */
#define vec_slide_bytes(x, next, count) \
    ((vec)X86(alignr_epi8)((x86_vec)(next), (x86_vec)(x), count))

/* The same, bringing in zeros. */
#if VEC_BYTES == 16
#define vec_shift_bytes_down(x, count) ((vec)_mm_srli_si128((x86_vec)(x), count))
#else
#define vec_shift_bytes_down(x, count) ((vec)X86(bsrli_epi128)((x86_vec)(x), count))
#endif
