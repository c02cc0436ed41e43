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
 *     sbox_scattered(x, box)    the S-box of each byte, left wherever in its lane is cheapest
 *     scattering(box)           byte i of a lane is left at i * scattering(box) mod 16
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

/* Byte i of each lane is the S-box of its byte from[i], a constant, or 0 if that is 0x80. */
INLINE vec sbox_gathered(vec x, const struct sbox *box, vec from)
{
    const vec places = (vec)((vec8)from * scattering(box)) & in_every_byte(15);
    return vec_shuffle8(sbox_scattered(x, box), places | (from & in_every_byte(0x80)));
}

INLINE vec sbox(vec x, const struct sbox *box)
{
    return scattering(box) == 1
               ? sbox_scattered(x, box)
               : sbox_gathered(x, box, vec_repeat(0x0706050403020100, 0x0f0e0d0c0b0a0908));
}

#endif
