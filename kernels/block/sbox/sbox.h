/*
 * The S-box of Camellia, ARIA and SM4. Each of theirs is an affine map, an inversion in GF(2^8) and
 * another affine map, as AES's is. Here the maps are linear, because the ciphers move the constants
 * into their round keys.
 *
 * The build picks one of four versions, which all define these types, with tables from tools/sbox:
 *
 *     struct byte_map    a linear map of bytes
 *     struct sbox        a map, the inversion and a map
 *
 * The circuit works on bit planes. The other three work on every byte of a vec, and define:
 *
 *     map_bytes(x, map)
 *     sbox_begin(x, box)            the three steps of the S-box, which are apart so that the
 *     sbox_invert(x, box, key)      steps of several vecs can be interleaved. One of them adds a
 *     sbox_end(inverses, box, key)  key to the result, and AES instructions do so for nothing.
 *     sbox_key(key, box)            the form in which they take that key
 *     no_key(box)                   that of zero, as a constant
 *     scattering(box)               they move byte i of a lane to i * scattering(box) mod 16
 *
 * Maps and boxes are constants, so the compiler drops the steps that one does not need. It also
 * shares the inversion among boxes that take the same input and differ only in their last map.
 */
#pragma once

#include "block/sbox/tables/layers.h"
#include "vec/vec.h"

INLINE vec in_every_byte(uint8_t byte)
{
    return vec_splat64(UINT64_C(0x0101010101010101) * byte);
}

#if VEC_BYTES > 8
/* Sixteen constant bytes in every lane. */
INLINE vec in_every_lane(const uint8_t bytes[LANE_BYTES])
{
    return vec_repeat(load_le64(bytes), load_le64(bytes + 8));
}
#endif

/* The scatterings: none, and those of ShiftRows and its inverse in the version that has them. */
#ifdef SBOX_BY_AES
enum { IN_PLACE = 1, SHIFTED = 13, SHIFTED_BACK = 5 };
#else
enum { IN_PLACE = 1, SHIFTED = 1, SHIFTED_BACK = 1 };
#endif

#if defined(SBOX_BY_GFNI)
#include "block/sbox/by_gfni.h"
#elif defined(SBOX_BY_AES)
#include "block/sbox/by_aes.h"
#elif defined(SBOX_BY_SHUFFLES)
#include "block/sbox/by_shuffles.h"
#elif defined(SBOX_BY_CIRCUIT)
#include "block/sbox/by_circuit.h"
#else
#error "the build must pick a version of the S-box"
#endif

#ifndef SBOX_BY_CIRCUIT

INLINE vec sbox_scattered(vec x, const struct sbox *box)
{
    return sbox_end(sbox_invert(sbox_begin(x, box), box, no_key(box)), box, no_key(box));
}

/* Byte i of each lane is the byte that was at from[i] before it was scattered, or 0 for 0x80. */
INLINE vec gather(vec x, uint8_t scattered_by, vec from)
{
    const vec places = (vec)((vec8)from * scattered_by) & in_every_byte(15);
    return vec_shuffle8(x, places | (from & in_every_byte(0x80)));
}

INLINE vec sbox_gathered(vec x, const struct sbox *box, vec from)
{
    return gather(sbox_scattered(x, box), scattering(box), from);
}

INLINE vec byte_numbers(void)
{
    return vec_repeat(0x0706050403020100, 0x0f0e0d0c0b0a0908);
}

#endif
