/*
 * A batch of blocks, held as sixteen slices. Slice i has byte i of every block, so moving bytes
 * within a block costs nothing, and a linear layer is XORs of whole slices.
 *
 * A slice is made of PLANES vecs. For the S-boxes that work on bytes it is one, and a batch has
 * VEC_BYTES blocks. For the circuit it is eight, one for each bit, and a batch has eight times as
 * many. Either header defines:
 *
 *     key_byte                 a byte of a round key, in a form that is quick to turn into a slice
 *     spread_key_bytes()       makes sixteen of them
 *     slice_of_key(key)        that byte in every block
 *     slice_map(x, map)        a linear map of each byte
 *     slice_shift_in(x, next)  each byte shifted left a bit, taking in the top bit of `next`
 *     slice_reorder()          takes the blocks from one scattering to another
 *     substitute()             out[i] = box(in[i]) ^ key[i], where i is a layer's place ^ `flip`
 *     prepare_key()            readies a key for substitute(), once
 *     map_key_bytes()          a linear map of each of sixteen
 *     transpose_bits()         the part of transposing that is within slices
 *     slice_counters()         for bytes only: CTR's input, already sliced
 *     EACH_SLICE               goes before a loop over slices or planes, to unroll it or not
 *     ROUNDS_UNROLLED          2 if odd and even rounds each have their own code, or else 1
 */
#pragma once

#include "block/sbox/sbox.h"
#include "vec/transpose.h"

#if VEC_BYTES > 8
#include "vec/byte_moves.h"
#endif

/* Where a round applies an S-box: at an even number of slices, evenly spaced. */
struct places {
    const struct sbox *box;
    size_t first, step;
};

/* Up to four S-boxes, each at `each` slices. The blocks of the result are scattered by `order`. */
struct sbox_layer {
    size_t boxes, each;
    uint8_t order;
    bool has_key;
    struct places places[4];
};

#ifdef SBOX_BY_CIRCUIT
#include "block/sbox/bit_slices.h"
#else
#include "block/sbox/byte_slices.h"
#endif

enum {
    SLICES = LANE_BYTES,
    BATCH_BYTES = SLICES * sizeof(slice),
    BATCH_BLOCKS = BATCH_BYTES / LANE_BYTES,
};

INLINE slice slice_xor(slice a, slice b)
{
    UNROLL
    for (size_t p = 0; p < PLANES; p++)
        a.plane[p] ^= b.plane[p];
    return a;
}

INLINE slice slice_and(slice a, slice b)
{
    UNROLL
    for (size_t p = 0; p < PLANES; p++)
        a.plane[p] &= b.plane[p];
    return a;
}

INLINE slice slice_or(slice a, slice b)
{
    UNROLL
    for (size_t p = 0; p < PLANES; p++)
        a.plane[p] |= b.plane[p];
    return a;
}

/* Transposes the bytes of one plane of every slice: in squares of 16 rows, or of 8 for words. */
INLINE void transpose_bytes(slice x[SLICES], size_t p)
{
#if VEC_BYTES == 8
    EACH_SLICE
    for (slice *square = x; square < x + SLICES; square += 8) {
        vec rows[8];
        UNROLL
        for (size_t i = 0; i < 8; i++)
            rows[i] = square[i].plane[p];
        vec_transpose_group(rows, 8, 8, rows, 1);
        UNROLL
        for (size_t i = 0; i < 8; i++)
            square[i].plane[p] = rows[i];
    }
#else
    /* Zipping rows i and i + 8 four times does it. Two times in a row need only four registers. */
    UNROLL
    for (size_t pass = 0; pass < 2; pass++) {
        vec rows[SLICES];
        UNROLL
        for (size_t i = 0; i < SLICES; i++)
            rows[i] = x[i].plane[p];
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            const vec a = vec_zip_low8(rows[i], rows[i + 8]);
            const vec b = vec_zip_low8(rows[i + 4], rows[i + 12]);
            const vec c = vec_zip_high8(rows[i], rows[i + 8]);
            const vec d = vec_zip_high8(rows[i + 4], rows[i + 12]);
            x[4 * i].plane[p] = vec_zip_low8(a, b);
            x[4 * i + 1].plane[p] = vec_zip_high8(a, b);
            x[4 * i + 2].plane[p] = vec_zip_low8(c, d);
            x[4 * i + 3].plane[p] = vec_zip_high8(c, d);
        }
    }
#endif
}

/* The first half of the blocks fills the first half of each plane. */
INLINE void blocks_to_slices(slice x[SLICES], bool half_full)
{
    EACH_SLICE
    for (size_t p = 0; p < PLANES; p++)
        transpose_bytes(x, p);
    transpose_bits(x, half_full);
}

INLINE void slices_to_blocks(slice x[SLICES], bool half_full)
{
    transpose_bits(x, half_full);
    EACH_SLICE
    for (size_t p = 0; p < PLANES; p++)
        transpose_bytes(x, p);
}
