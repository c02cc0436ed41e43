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
 * operand's four mixes: its products with 1, 1 + x, 1 + x^2 and (1 + x)(1 + x^2). Each mix is the
 * one before times 1 + x, so only one of them is kept at a time.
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
#ifdef VEC_HAS_MULTIPLY64
    {0, 0, 2, true},  {0, 1, 2, true},  {1, 1, 3, true},
#endif
    {1, 1, 1, false}, {1, 3, 1, false}, /* p_01, p_23 */
    {2, 2, 2, false}, {2, 3, 2, false}, /* p_02, p_13 */
    {3, 3, 3, false},                   /* p_0123 */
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

/* Passes take rows and powers two at a time. */
struct pair {
    vec words[2][3];
};

INLINE bool starts_next_mix(const struct pass *pass)
{
    return pass > passes && pass->mix != pass[-1].mix;
}

INLINE void next_mix(struct pair *pair)
{
    UNROLL
    for (size_t row = 0; row < 2; row++) {
        vec *words = pair->words[row];
        cut_row(words, (struct row){words[0] ^ words[0] << 1, words[1] ^ words[1] << 1});
    }
}

/*
 * An operand is what a pass needs of two powers. A word is multiplied whole, or in three pieces,
 * and the sums of its products take up to three vecs.
 */
#ifdef VEC_HAS_MULTIPLY64

struct operand {
    vec words[2][3];
};

INLINE void store_words(struct operand *powers, size_t i, vec first, vec second)
{
    powers->words[0][i] = first;
    powers->words[1][i] = second;
}

INLINE void add_word_product(vec sums[3], vec word, const struct operand *powers, size_t row,
                             size_t i)
{
    struct row sum = add_product((struct row){sums[0], sums[1]}, powers->words[row][i], word);
    sums[0] = sum.low;
    sums[1] = sum.high;
}

INLINE struct row word_product(const vec sums[3])
{
    return (struct row){sums[0], sums[1]};
}

#else

/* A word is two of its own pieces. The third is half of a word that the two powers share. */
struct operand {
    vec thirds[3], words[2][3];
};

INLINE void store_words(struct operand *powers, size_t i, vec first, vec second)
{
    powers->words[0][i] = first;
    powers->words[1][i] = second;
    powers->thirds[i] = (first ^ first << 32) >> 32 | (second ^ second >> 32) << 32;
}

INLINE void add_word_product(vec sums[3], vec word, const struct operand *powers, size_t row,
                             size_t i)
{
    /* The pieces are cut_word()'s. In this order, SSE2 copies none of them. */
    const vec high = vec_high_halves(word), *power = &powers->words[row][i];
    sums[1] = vec_accumulate(sums[1], vec_multiply_by_half(high, power, 1));
    const vec third = vec_accumulate(high, word);
    sums[0] = vec_accumulate(sums[0], vec_multiply_by_half(word, power, 0));
    sums[2] = vec_accumulate(sums[2], vec_multiply_by_half(third, &powers->thirds[i], row));
}

INLINE struct row word_product(const vec sums[3])
{
    return join_pieces(sums);
}

#endif

/* A table has `pairs` operands for each pass in turn. This makes one of each. */
INLINE void tabulate(struct operand *entry, size_t pairs, struct row first, struct row second)
{
    struct pair mixed;
    cut_row(mixed.words[0], first);
    cut_row(mixed.words[1], second);
    for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes);
         pass++, entry += pairs) {
        if (starts_next_mix(pass))
            next_mix(&mixed);
        UNROLL
        for (size_t i = 0; i < 3; i++)
            store_words(entry, i, mixed.words[0][i] >> pass->offset & power_comb(pass),
                        mixed.words[1][i] >> pass->offset & power_comb(pass));
    }
}

INLINE void add_pair_product(vec sums[3][3], const struct pair *rows, vec mask,
                             const struct operand *powers)
{
    UNROLL
    for (size_t n = 0; n < 2 * 3; n++) {
        size_t row = n / 3, i = n % 3;
        add_word_product(sums[i], vec_barrier(rows->words[row][i] & mask), powers, row, i);
    }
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

/*
 * SSE2's batches are short, so it saves what it can around each pass. Its passes are unrolled, and
 * those of one term share a join.
 */
#if VEC_BYTES > 8
#define EACH_PASS UNROLL
#else
#define EACH_PASS
#endif

INLINE bool shares_join_with_next(size_t n)
{
    return VEC_BYTES > 8 && passes[n].term == passes[(n + 1) % COUNT_OF(passes)].term;
}

/* Masks a pass's sums, adds them to any that wait for a join, and leaves the total in both. */
INLINE void pool_sums(vec sums[3][3], vec waiting[3][3], vec mask, bool are_waiting)
{
    UNROLL
    for (size_t i = 0; i < 3; i++) {
        UNROLL
        for (size_t j = 0; j < 3; j++)
            sums[i][j] = waiting[i][j] =
                (sums[i][j] & mask) ^ (are_waiting ? waiting[i][j] : (vec){0});
    }
}

/* The sum of row i times the table's power i, for the first `count` pairs. Spoils the rows. */
INLINE struct row multiply_batch(struct pair *rows, size_t count, const struct operand *table,
                                 size_t pairs)
{
    vec terms[MIXES][4], waiting[3][3];
    UNROLL
    for (size_t i = 0; i < MIXES * 4; i++)
        terms[i / 4][i % 4] = (vec){0};

    EACH_PASS
    for (size_t n = 0; n < COUNT_OF(passes); n++, table += pairs) {
        const struct pass *pass = &passes[n];
        if (starts_next_mix(pass))
            for (size_t i = 0; i < count; i++)
                next_mix(&rows[i]);

        vec mask = row_comb(pass), sums[3][3] = {0}, product[4];
        const struct pair *pair = rows;
        const struct operand *powers = table;
        do
            add_pair_product(sums, pair++, mask, powers++);
        while (powers < table + count);

        const bool are_waiting = n > 0 && shares_join_with_next(n - 1);
        if (are_waiting || shares_join_with_next(n)) {
            pool_sums(sums, waiting, mask, are_waiting);
            mask = ~(vec){0};
        }
        if (shares_join_with_next(n))
            continue;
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
