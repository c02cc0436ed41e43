/*
 * The bitsliced form of a batch of blocks, after Käsper and Schwabe (CHES 2009).
 *
 * A batch is eight vecs of data, and so is its sliced form: slice i holds bit i of every byte.
 * Logic on whole slices then works on all the bytes at once, and never looks at one.
 *
 * A slice is made of squares (vec/square.h). The cell in row r and column c belongs to that byte
 * of AES's state, and has one bit for each of several blocks:
 *
 *     vec        blocks    block number n is in
 *     64 bits       4      bit n of each cell
 *     128 bits      8      bit n of each cell
 *     256 bits     16      bit n / 2 of each cell of lane n % 2
 *     512 bits     32      bit n / 4 of each cell of lane n % 4
 *
 * So ShiftRows and MixColumns move whole cells, the same way in each slice, and nothing ever
 * crosses a lane.
 */
#pragma once

#include "block/aes/aes.h"
#include "vec/square.h"

enum {
    SLICED_BYTES = 8 * VEC_BYTES,
    SLICED_BLOCKS = SLICED_BYTES / AES_BLOCK_BYTES,
    SQUARES_PER_BLOCK = 8 / CELL_BITS,
};

struct slices {
    vec bit[8];
};

/* Ones at the bit positions p for which p & step is 0. */
INLINE vec positions_without(unsigned step)
{
    return vec_splat64(UINT64_MAX / ((UINT64_C(1) << step) + 1));
}

/* Exchanges the bits of `low` whose position has `step` set with those of `high` that do not. */
INLINE void swap_bits(vec *low, vec *high, unsigned step)
{
#ifdef VEC_HAS_BIT_SELECT
    vec down = *low >> step, up = *high << step;
    *low = vec_select(positions_without(step), *low, up);
    *high = vec_select(positions_without(step), down, *high);
#else
    vec difference = (*low >> step ^ *high) & positions_without(step);
    *high ^= difference;
    *low ^= difference << step;
#endif
}

/*
 * Between a block's two 64-bit halves and two squares, of its low and its high nibbles. Each swap
 * puts one bit of a nibble's new address in place, and picks up the one that the next swap needs.
 */
INLINE void exchange_halves_and_squares(vec *first, vec *second, bool to_squares)
{
    static const unsigned steps[] = {8, 16, 32, 4};
    UNROLL
    for (size_t i = 0; i < 4; i++)
        swap_bits(first, second, steps[to_squares ? i : 3 - i]);
}

/* Exchanges a bit's position in its cell of 4 or 8 with the number of its vec. Its own inverse. */
INLINE void transpose_cells(vec *x, unsigned cell_bits)
{
    UNROLL
    for (unsigned level = 0; level < 3; level++) {
        unsigned step = 1u << level;
        UNROLL
        for (unsigned i = 0; i < 8; i++)
            if (i < cell_bits && step < cell_bits && !(i & step))
                swap_bits(&x[i], &x[i + step], step);
    }
}

/* From eight vecs in memory order. */
INLINE struct slices slices_from_vecs(const vec data[8])
{
    struct slices x;
    UNROLL
    for (size_t i = 0; i < 8; i++)
        x.bit[i] = data[i % CELL_BITS * SQUARES_PER_BLOCK + i / CELL_BITS];
    UNROLL
    for (size_t i = CELL_BITS; i < 8; i++)
        exchange_halves_and_squares(&x.bit[i - CELL_BITS], &x.bit[i], true);
    UNROLL
    for (size_t i = 0; i < 8; i += CELL_BITS)
        transpose_cells(&x.bit[i], CELL_BITS);
    return x;
}

INLINE void slices_to_vecs(vec data[8], struct slices x)
{
    UNROLL
    for (size_t i = 0; i < 8; i += CELL_BITS)
        transpose_cells(&x.bit[i], CELL_BITS);
    UNROLL
    for (size_t i = CELL_BITS; i < 8; i++)
        exchange_halves_and_squares(&x.bit[i - CELL_BITS], &x.bit[i], false);
    UNROLL
    for (size_t i = 0; i < 8; i++)
        data[i % CELL_BITS * SQUARES_PER_BLOCK + i / CELL_BITS] = x.bit[i];
}

/* Reads SLICED_BYTES. */
INLINE struct slices slices_load(const uint8_t *bytes)
{
    vec data[8];
    UNROLL
    for (size_t i = 0; i < 8; i++)
        data[i] = vec_load(bytes + i * VEC_BYTES);
    return slices_from_vecs(data);
}

INLINE void slices_store(uint8_t *bytes, struct slices x)
{
    vec data[8];
    slices_to_vecs(data, x);
    UNROLL
    for (size_t i = 0; i < 8; i++)
        vec_store(bytes + i * VEC_BYTES, data[i]);
}

INLINE struct slices slices_xor(struct slices x, struct slices y)
{
    UNROLL
    for (size_t i = 0; i < 8; i++)
        x.bit[i] ^= y.bit[i];
    return x;
}

/* The block's two halves, or the block in every lane. */
INLINE void vecs_from_block(vec x[SQUARES_PER_BLOCK], block value)
{
#if VEC_BYTES == 8
    block halves = block_from_le64(value[0], value[1]);
    x[0] = halves[0], x[1] = halves[1];
#else
    x[0] = vec_broadcast(value);
#endif
}

/* A batch of copies of one block, after `shifts` times ShiftRows. */
INLINE struct slices slices_shifted_constant(block value, unsigned shifts)
{
    vec squares[SQUARES_PER_BLOCK];
    vecs_from_block(squares, value);
    if (VEC_BYTES == 8)
        exchange_halves_and_squares(&squares[0], &squares[SQUARES_PER_BLOCK - 1], true);
    UNROLL
    for (size_t i = 0; i < SQUARES_PER_BLOCK; i++)
        squares[i] = vec_shear_square(squares[i], shifts);
    struct slices x;
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x.bit[i] = vec_spread_bit(squares[i / CELL_BITS], i % CELL_BITS, CELL_BITS);
    return x;
}

INLINE struct slices slices_constant(block value)
{
    return slices_shifted_constant(value, 0);
}

/* Every byte of every block is `byte`. */
INLINE struct slices slices_splat(uint8_t byte)
{
    struct slices x;
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x.bit[i] = vec_splat64(0 - value_barrier(byte >> i & 1));
    return x;
}
