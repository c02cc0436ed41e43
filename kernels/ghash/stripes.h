/*
 * Horner's rule on stripes of 16 vecs, sliced so that each vec holds the same byte of every block.
 *
 * The digits of a product come from its operand's 16 bytes through a matrix of byte maps that is
 * constant along its diagonals, and need no reduction. Karatsuba's trick has a form for such a
 * matrix, with three products in place of four:
 *
 *     | b  a | |u|   | (a + b) v  +  b (u + v) |
 *     | c  b | |v| = | (c + b) u  +  b (u + v) |
 *
 * Twice over, it spreads four bytes to nine points. That is done within each quarter of a block
 * and then across the quarters, which leaves 81 maps of 256.
 */
#pragma once

#include "ghash/byte_maps.h"

enum { STRIPE_VECS = 16, STRIPE_BYTES = STRIPE_VECS * VEC_BYTES, POINTS = 9, DIAGONALS = 7 };

/* Tables that all lanes share. */
typedef block byte_map[2];

INLINE void spread_vector(vec points[POINTS], const vec x[4])
{
    const vec halves[3][2] = {{x[0], x[1]}, {x[2], x[3]}, {x[0] ^ x[2], x[1] ^ x[3]}};
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        points[3 * i] = halves[i][0];
        points[3 * i + 1] = halves[i][1];
        points[3 * i + 2] = halves[i][0] ^ halves[i][1];
    }
}

/* The diagonals lie `step` apart, from the bottom left corner to the top right. */
INLINE void spread_matrix(byte_map points[POINTS], byte_map *diagonals, size_t step)
{
    for (size_t nibble = 0; nibble < 2; nibble++) {
        block d[DIAGONALS];
        UNROLL
        for (size_t i = 0; i < DIAGONALS; i++)
            d[i] = diagonals[i * step][nibble];
        const block halves[3][3] = {{d[0] ^ d[2], d[1] ^ d[3], d[2] ^ d[4]},
                                    {d[4] ^ d[2], d[5] ^ d[3], d[6] ^ d[4]},
                                    {d[2], d[3], d[4]}};
        UNROLL
        for (size_t i = 0; i < 3; i++) {
            points[3 * i][nibble] = halves[i][0] ^ halves[i][1];
            points[3 * i + 1][nibble] = halves[i][2] ^ halves[i][1];
            points[3 * i + 2][nibble] = halves[i][1];
        }
    }
}

/* The product, from those at the points, which lie `step` apart. Barriers save second loads. */
INLINE void gather(vec x[4], const vec *points, size_t step)
{
    vec sums[3];
    UNROLL
    for (size_t i = 0; i < 3; i++)
        sums[i] = vec_barrier(points[(3 * i + 2) * step]);
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        vec shared = vec_barrier(points[(7 - i) * step] ^ sums[2]);
        x[i] = vec_xor3(points[(4 - i) * step], sums[1], shared);
        x[2 + i] = vec_xor3(points[(1 - i) * step], sums[0], shared);
    }
}

INLINE stack_mark tabulate_points(byte_map maps[POINTS][POINTS], vec element)
{
    byte_map diagonals[2 * GHASH_BLOCK_BYTES], spread[DIAGONALS * POINTS];
    vec digits = digits_of(element);
    tabulate_first_lane(diagonals, digits);
    stack_mark mark = tabulate_first_lane(diagonals + GHASH_BLOCK_BYTES, next_digits(digits));
    for (size_t i = 0; i < DIAGONALS; i++)
        spread_matrix(&spread[i * POINTS], &diagonals[4 * i], 1);
    for (size_t point = 0; point < POINTS; point++)
        spread_matrix(maps[point], &spread[point], POINTS);
    return mark;
}

/* Half of a transposition: a zip_four() of each quarters[i] completes it. */
INLINE void sort_by_quarter(vec quarters[4][4], const uint8_t *stripe)
{
    for (size_t j = 0; j < 4; j++) {
        vec x[4];
        UNROLL
        for (size_t i = 0; i < 4; i++)
            x[i] = vec_barrier(vec_load(stripe + (4 * j + i) * VEC_BYTES));
        zip_four(x);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            quarters[i][j] = x[i];
    }
}

INLINE void slice_quarter(vec x[4], const vec quarter[4])
{
    UNROLL
    for (size_t i = 0; i < 4; i++)
        x[i] = vec_barrier(quarter[i]);
    zip_four(x);
}

/* The nibbles at one point, by quarter. */
struct operand {
    vec low[4], high[4];
};

/* Adds a stripe to the last product, and spreads the sum within each quarter. */
INLINE void add_stripe(struct operand operands[POINTS], const vec products[POINTS * 4],
                       const uint8_t *stripe)
{
    vec quarters[4][4];
    sort_by_quarter(quarters, stripe);
    for (size_t quarter = 0; quarter < 4; quarter++) {
        vec data[4], product[4], low[4], high[4], points[POINTS];
        slice_quarter(data, quarters[quarter]);
        gather(product, products + quarter, 4);
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            low[i] = low_nibbles(data[i] ^ product[i]);
            high[i] = high_nibbles(data[i] ^ product[i]);
        }
        spread_vector(points, low);
        UNROLL
        for (size_t i = 0; i < POINTS; i++)
            operands[i].low[quarter] = points[i];
        spread_vector(points, high);
        UNROLL
        for (size_t i = 0; i < POINTS; i++)
            operands[i].high[quarter] = points[i];
    }
}

INLINE void multiply_points(vec products[POINTS * 4], const struct operand operands[POINTS],
                            byte_map maps[POINTS][POINTS])
{
    for (size_t point = 0; point < POINTS; point++) {
        vec low[POINTS], high[POINTS], mapped[POINTS];
        spread_vector(low, operands[point].low);
        spread_vector(high, operands[point].high);
        UNROLL
        for (size_t i = 0; i < POINTS; i++)
            mapped[i] = add_mapped((vec){0}, maps[point], GHASH_BLOCK_BYTES, i, low[i], high[i]);
        gather(products + 4 * point, mapped, 1);
    }
    /* From digits back to an element. Point 4 counts only toward a quarter's first byte. */
    vec last_quarter[4];
    gather(last_quarter, products + 3, 4);
    products[4 * 4] ^= byte_overflow(last_quarter[3]);
}

/* out = the last product, as blocks again, plus a stripe. */
INLINE void add_last_stripe(vec out[STRIPE_VECS], const vec products[POINTS * 4],
                            const uint8_t *stripe)
{
    vec x[4], quarters[4][4];
    for (size_t quarter = 0; quarter < 4; quarter++) {
        gather(x, products + quarter, 4);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            out[4 * i + quarter] = x[i];
    }
    sort_by_quarter(quarters, (const uint8_t *)out);
    for (size_t j = 0; j < 4; j++) {
        slice_quarter(x, quarters[j]);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            out[4 * i + j] = x[i] ^ vec_load(stripe + (4 * i + j) * VEC_BYTES);
    }
}

/* For each of one or more stripes, and block by block: sum = sum * element + stripe. */
WORKER stack_mark fold_stripes(vec sum[STRIPE_VECS], vec element, const uint8_t *data, size_t len)
{
    byte_map maps[POINTS][POINTS];
    stack_mark mark = tabulate_points(maps, element);

    struct operand operands[POINTS];
    vec products[POINTS * 4];
    UNROLL
    for (size_t i = 0; i < COUNT_OF(products); i++)
        products[i] = (vec){0};
    const uint8_t *stripe = (const uint8_t *)sum;
    for (size_t at = 0; at < len; at += STRIPE_BYTES) {
        add_stripe(operands, products, stripe);
        multiply_points(products, operands, maps);
        stripe = data + at;
    }
    add_last_stripe(sum, products, stripe);
    return mark;
}
