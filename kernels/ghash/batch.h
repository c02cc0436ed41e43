/*
 * The sum of many rows, each times a power of h that is the same in every lane.
 *
 * Karatsuba's trick is applied twice more than in field.h, to the four combs, which makes nine
 * products of sixteen. Each is a pass over the whole batch that keeps its sums in registers, so
 * products are joined, masked and reduced only once a batch.
 *
 * With a_i and b_i for the combs of two operands, moved to offset 0, and p_ij for
 * (a_i + a_j)(b_i + b_j), the product is
 *
 *       (p_0 + p_1 x + p_2 x^2 + p_3 x^3) (1 + x) (1 + x^2)
 *     + (p_01 x + p_23 x^3) (1 + x^2)  +  (p_02 x^2 + p_13 x^3) (1 + x)  +  p_0123 x^3.
 *
 * The sums of combs in these four terms are themselves combs, at just those offsets, of the
 * operand's four mixes: its products with 1, 1 + x, 1 + x^2 and (1 + x)(1 + x^2).
 *
 * A power's nibble, where it goes separately, counts to 2 at most in combs of every second bit. The
 * product of those is (p_0 + p_1 x) (1 + x) + p_01 x, which joins the last two terms.
 */
#pragma once

#include "ghash/field.h"

enum { MIXES = 4 };

#define EVERY_SECOND_BIT UINT64_C(0x5555555555555555)

/*
 * A pass takes a comb at `offset` from one mix of each operand. The power's moves to offset 0, so
 * that the product keeps the offset of the row's.
 */
static const struct pass {
    uint8_t mix, offset, term;
    bool of_nibble;
} passes[] = {
    {0, 0, 0, false}, {0, 1, 0, false}, {0, 2, 0, false}, {0, 3, 0, false}, /* p_0 to p_3 */
    {1, 1, 1, false}, {1, 3, 1, false},                                     /* p_01, p_23 */
    {2, 2, 2, false}, {2, 3, 2, false},                                     /* p_02, p_13 */
    {3, 3, 3, false},                                                       /* p_0123 */
#ifdef VEC_HAS_MULTIPLY64
    {0, 0, 2, true},  {0, 1, 2, true},  {1, 1, 3, true},
#endif
};

INLINE vec row_comb(const struct pass *pass)
{
    return vec_splat64((pass->of_nibble ? EVERY_SECOND_BIT : EVERY_FOURTH_BIT) << pass->offset);
}

INLINE vec power_comb(const struct pass *pass)
{
    return vec_splat64(pass->of_nibble ? EVERY_SECOND_BIT & NIBBLE
                                       : EVERY_FOURTH_BIT & ~(uint64_t)NIBBLE);
}

struct mixed_row {
    vec words[MIXES][3];
};

INLINE void mix_row(struct mixed_row *mixed, struct row x)
{
    struct row y = {x.low ^ x.low << 1, x.high ^ x.high << 1};
    cut_row(mixed->words[0], x);
    cut_row(mixed->words[1], y);
    cut_row(mixed->words[2], (struct row){x.low ^ x.low << 2, x.high ^ x.high << 2});
    cut_row(mixed->words[3], (struct row){y.low ^ y.low << 2, y.high ^ y.high << 2});
}

/* A word is multiplied whole, or in three pieces. Sums of its products take up to three vecs. */
#ifdef VEC_HAS_MULTIPLY64

enum { STORED_VECS = 1 };

INLINE void store_word(vec stored[STORED_VECS], vec word)
{
    stored[0] = word;
}

INLINE void add_word_product(vec sums[3], vec word, const vec power[STORED_VECS])
{
    struct row sum = add_product((struct row){sums[0], sums[1]}, power[0], word);
    sums[0] = sum.low;
    sums[1] = sum.high;
}

INLINE struct row word_product(const vec sums[3])
{
    return (struct row){sums[0], sums[1]};
}

#else

enum { STORED_VECS = 2 };

/* The word itself holds two of its pieces. */
INLINE void store_word(vec stored[STORED_VECS], vec word)
{
    stored[0] = word;
    stored[1] = word ^ vec_high_halves(word);
}

INLINE void add_word_product(vec sums[3], vec word, const vec power[STORED_VECS])
{
    vec pieces[3];
    cut_word(pieces, word);
    UNROLL
    for (size_t i = 0; i < 3; i++)
        sums[i] = vec_accumulate(sums[i], vec_multiply_by_half(pieces[i], &power[i / 2], i % 2));
}

INLINE struct row word_product(const vec sums[3])
{
    return join_pieces(sums);
}

#endif

/* What a pass needs of one power. A table has `batch` of these for each pass in turn. */
struct operand {
    vec words[3][STORED_VECS];
};

INLINE void tabulate(struct operand *entry, size_t batch, struct row power)
{
    struct mixed_row mixed;
    mix_row(&mixed, power);
    for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes);
         pass++, entry += batch) {
        UNROLL
        for (size_t i = 0; i < 3; i++)
            store_word(entry->words[i],
                       mixed.words[pass->mix][i] >> pass->offset & power_comb(pass));
    }
}

INLINE void add_row_product(vec sums[3][3], const vec words[3], vec mask,
                            const struct operand *power)
{
    UNROLL
    for (size_t i = 0; i < 3; i++)
        add_word_product(sums[i], vec_barrier(words[i] & mask), power->words[i]);
}

/* sum += product * (1 + x^shift) */
INLINE void add_mixed(vec sum[4], const vec product[4], int shift)
{
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        sum[i] = vec_xor3(sum[i], product[i], product[i] << shift);
        if (i > 0)
            sum[i] ^= product[i - 1] >> (64 - shift);
    }
}

/* Pairs halve the loop's share of a scalar CPU. */
enum { ROWS_A_STEP = VEC_BYTES == 8 ? 2 : 1 };

/* The sum of row i times the table's power i, for i below count rounded up to a step. */
INLINE struct row multiply_batch(const struct mixed_row *rows, size_t count,
                                 const struct operand *table, size_t batch)
{
    vec terms[MIXES][4];
    UNROLL
    for (size_t i = 0; i < MIXES * 4; i++)
        terms[i / 4][i % 4] = (vec){0};

    for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes);
         pass++, table += batch) {
        vec mask = row_comb(pass), sums[3][3] = {0}, product[4];
        const struct mixed_row *row = rows;
        const struct operand *power = table;
        do {
            UNROLL
            for (size_t i = 0; i < ROWS_A_STEP; i++)
                add_row_product(sums, row++->words[pass->mix], mask, power++);
        } while (power < table + count);

        struct row words[3] = {word_product(sums[0]), word_product(sums[1]), word_product(sums[2])};
        join_words(product, words);
        UNROLL
        for (size_t j = 0; j < 4; j++)
            terms[pass->term][j] ^= product[j] & mask;
    }
    add_mixed(terms[1], terms[0], 1);
    add_mixed(terms[3], terms[2], 1);
    add_mixed(terms[3], terms[1], 2);
    return reduce(terms[3]);
}
