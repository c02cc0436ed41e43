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
#include "ghash/ghash.h"

enum { STRIPE_VECS = 16, STRIPE_BYTES = STRIPE_VECS * VEC_BYTES, POINTS = 9, DIAGONALS = 7 };

/* Tables that all lanes share. */
typedef block byte_map[2];

/* As much of a map as one register holds. */
enum { MAP_PARTS = VEC_BYTES < sizeof(byte_map) ? 2 : 1 };
typedef uint64_t map_part __attribute__((vector_size(sizeof(byte_map) / MAP_PARTS), may_alias));

/* A point has a byte from each quarter, and is overwritten with its product. */
enum { POINT_VECS = 4 };

struct folding {
    union {
        vec points[POINTS * POINT_VECS];
        vec sum[STRIPE_VECS];                      /* Before and after, as blocks. */
        byte_map diagonals[2 * GHASH_BLOCK_BYTES]; /* While the maps are made. */
    };
    byte_map maps[POINTS][POINTS];
};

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

/* The diagonals run from the bottom left corner to the top right. The points lie `step` apart. */
INLINE void spread_matrix(byte_map *points, size_t step, byte_map diagonals[DIAGONALS])
{
    for (size_t part = 0; part < MAP_PARTS; part++) {
        map_part d[DIAGONALS];
        UNROLL
        for (size_t i = 0; i < DIAGONALS; i++)
            d[i] = ((map_part *)diagonals[i])[part];
        const map_part halves[3][3] = {{d[0] ^ d[2], d[1] ^ d[3], d[2] ^ d[4]},
                                       {d[4] ^ d[2], d[5] ^ d[3], d[6] ^ d[4]},
                                       {d[2], d[3], d[4]}};
        UNROLL
        for (size_t i = 0; i < 3; i++) {
            ((map_part *)points[3 * i * step])[part] = halves[i][0] ^ halves[i][1];
            ((map_part *)points[(3 * i + 1) * step])[part] = halves[i][2] ^ halves[i][1];
            ((map_part *)points[(3 * i + 2) * step])[part] = halves[i][1];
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

/* Prepares to multiply by the element. */
WORKER stack_mark tabulate_points(struct folding *f, vec element)
{
    vec digits = digits_of(element);
    tabulate_first_lane(f->diagonals, digits);
    stack_mark mark = tabulate_first_lane(f->diagonals + GHASH_BLOCK_BYTES, next_digits(digits));
    for (size_t i = 0; i < DIAGONALS; i++)
        spread_matrix((byte_map *)f->maps + i, POINTS, &f->diagonals[4 * i]);
    for (size_t point = 0; point < POINTS; point++)
        spread_matrix(f->maps[point], 1, f->maps[point]);
    return mark;
}

/* Turns blocks in this order into GHASH's, or back. */
INLINE vec reorder(vec blocks, enum block_order order)
{
    return order == GHASH_ORDER ? blocks : vec_reverse_bytes(blocks);
}

/* Half of a transposition: a zip_four() of each quarters[i] completes it. */
INLINE void sort_by_quarter(vec quarters[4][4], const uint8_t *stripe, enum block_order order)
{
    UNROLL
    for (size_t j = 0; j < 4; j++) {
        vec x[4];
        UNROLL
        for (size_t i = 0; i < 4; i++)
            x[i] = vec_barrier(reorder(vec_load(stripe + (4 * j + i) * VEC_BYTES), order));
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

/*
 * Adds a stripe to the last product, and spreads the sum within each quarter. Stores are scarce, so
 * every third point, which is the sum of the two before it, is left for multiply_points() to make.
 */
INLINE void add_stripe(vec *points, vec quarters[4][4])
{
    UNROLL
    for (size_t done = 0; done < 4; done++) {
        const size_t quarter = 3 - done; /* The first may be waiting for the last one's overflow. */
        vec sum[4], product[4], spread[POINTS];
        slice_quarter(sum, quarters[quarter]);
        gather(product, points + quarter, POINT_VECS);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            sum[i] ^= product[i];
        spread_vector(spread, sum);
        UNROLL
        for (size_t i = 0; i < POINTS; i++)
            if (i % 3 != 2)
                points[i * POINT_VECS + quarter] = spread[i];
    }
}

/* Bytes are split into nibbles between the two spreads, which takes the fewest instructions. */
INLINE void multiply_point(vec product[POINT_VECS], const vec x[POINT_VECS], byte_map maps[POINTS])
{
    vec nibbles[2][POINT_VECS], low[POINTS], high[POINTS], mapped[POINTS];
    UNROLL
    for (size_t i = 0; i < POINT_VECS; i++) {
        const vec bytes = vec_barrier(x[i]);
        nibbles[0][i] = low_nibbles(bytes);
        nibbles[1][i] = high_nibbles(bytes);
    }
    spread_vector(low, nibbles[0]);
    spread_vector(high, nibbles[1]);
    UNROLL
    for (size_t i = 0; i < POINTS; i++)
        mapped[i] = add_mapped((vec){0}, maps, GHASH_BLOCK_BYTES, i, low[i], high[i]);
    gather(product, mapped, 1);
}

INLINE void multiply_points(vec *points, byte_map maps[POINTS][POINTS])
{
    for (size_t n = 0; n < POINTS; n += 3) {
        vec *first = points + n * POINT_VECS, *second = first + POINT_VECS, third[POINT_VECS];
        UNROLL
        for (size_t i = 0; i < POINT_VECS; i++)
            third[i] = first[i] ^ second[i];
        multiply_point(second + POINT_VECS, third, maps[n + 2]);
        memory_barrier(points); /* Or the first two are kept from their first loads, and spilled. */
        multiply_point(first, first, maps[n]);
        multiply_point(second, second, maps[n + 1]);
    }
    /* From digits back to an element. Point 4 counts only toward a quarter's first byte. */
    vec last_quarter[4];
    gather(last_quarter, points + 3, POINT_VECS);
    points[4 * POINT_VECS] ^= byte_overflow(last_quarter[3]);
}

/* sum = the last product, as blocks again, plus a stripe. */
INLINE void add_last_stripe(struct folding *f, vec quarters[4][4], const uint8_t *stripe,
                            enum block_order order)
{
    vec x[4];
    for (size_t quarter = 0; quarter < 4; quarter++) {
        gather(x, f->points + quarter, POINT_VECS);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            f->sum[4 * i + quarter] = x[i];
    }
    sort_by_quarter(quarters, (const uint8_t *)f->sum, GHASH_ORDER);
    UNROLL
    for (size_t j = 0; j < 4; j++) {
        slice_quarter(x, quarters[j]);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            f->sum[4 * i + j] = x[i] ^ reorder(vec_load(stripe + (4 * i + j) * VEC_BYTES), order);
    }
}

/*
 * For each of one or more stripes, and block by block: sum = sum * element + stripe. The sum starts
 * in the data's order, and ends in GHASH's.
 */
INLINE void fold_stripes_in(struct folding *f, const uint8_t *data, size_t len,
                            enum block_order order)
{
    vec quarters[4][4];
    const uint8_t *stripe = (const uint8_t *)f->sum;
    for (size_t at = 0; at < len; at += STRIPE_BYTES) {
        sort_by_quarter(quarters, stripe, order);
        if (at == 0) {                              /* There is no product yet. */
            const vec zero = vec_barrier((vec){0}); /* Or clang calls memset(), and spills. */
            UNROLL
            for (size_t i = 0; i < COUNT_OF(f->points); i++)
                f->points[i] = zero;
        }
        memory_barrier(f); /* Or the products are all loaded early, and spilled. */
        add_stripe(f->points, quarters);
        multiply_points(f->points, f->maps);
        stripe = data + at;
    }
    add_last_stripe(f, quarters, stripe, order);
}

WORKER stack_mark fold_stripes(struct folding *f, const uint8_t *data, size_t len)
{
    fold_stripes_in(f, data, len, GHASH_ORDER);
    return stack_mark_here();
}

WORKER stack_mark fold_reversed_stripes(struct folding *f, const uint8_t *data, size_t len)
{
    fold_stripes_in(f, data, len, POLYVAL_ORDER);
    return stack_mark_here();
}
