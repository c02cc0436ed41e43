/* Instructions that invert every byte of a vec in AES's field, and GFNI's linear maps. */
#pragma once

#include "base/direction.h"
#include "vec/vec.h"

#ifdef __GFNI__

/* Bit i of each byte becomes the parity of the byte's AND with byte 7 - i of the matrix. */
INLINE vec vec_map_bytes(vec x, uint64_t matrix)
{
    return (vec)X86(gf2p8affine_epi64_epi8)((x86_vec)x, (x86_vec)vec_splat64(matrix), 0);
}

/* The same, on each byte's inverse. */
INLINE vec vec_map_inverses(vec x, uint64_t matrix)
{
    return (vec)X86(gf2p8affineinv_epi64_epi8)((x86_vec)x, (x86_vec)vec_splat64(matrix), 0);
}

#else

/* AES's last round, or its inverse's, on every lane: SubBytes, ShiftRows and then the key. */
INLINE vec vec_last_round(vec x, vec key, enum direction direction)
{
#if defined(__aarch64__)
    const uint8x16_t zero = vdupq_n_u8(0);
    return (vec)(direction == FORWARD ? vaeseq_u8(AS_BYTES(x), zero)
                                      : vaesdq_u8(AS_BYTES(x), zero)) ^
           key;
#elif VEC_BYTES > 16 && defined(__VAES__)
    return (vec)(direction == FORWARD ? X86(aesenclast_epi128)((x86_vec)x, (x86_vec)key)
                                      : X86(aesdeclast_epi128)((x86_vec)x, (x86_vec)key));
#else
    /* Without VAES, a wide vector goes through in halves. Every lane has the same key. */
    const __m128i lane_key = (__m128i)vec_first_block(key);
    block lanes[VEC_BLOCKS];
    UNROLL
    for (size_t i = 0; i < VEC_BLOCKS; i++) {
        const __m128i lane = (__m128i)vec_block_at(x, i);
        lanes[i] = (block)(direction == FORWARD ? _mm_aesenclast_si128(lane, lane_key)
                                                : _mm_aesdeclast_si128(lane, lane_key));
    }
#if VEC_BYTES == 16
    return lanes[0];
#else
    return vec_from_blocks(lanes[0], lanes[1]);
#endif
#endif
}

#endif
