#include "ghash/serial.h"

#include "ghash/field.h"

INLINE vec comb(size_t offset)
{
    return vec_splat64(EVERY_FOURTH_BIT << offset);
}

#ifdef VEC_HAS_MULTIPLY64

/* The product of b's nibble with a comb has no carries at all. */
INLINE struct row multiply_words(vec a, vec b)
{
    struct row product = {0};
    UNROLL
    for (size_t offset = 0; offset < 4; offset++) {
        struct row sum = {0};
        UNROLL
        for (size_t i = 0; i < 4; i++)
            sum = add_product(sum, b & ~(vec)NIBBLE & comb((offset - i) % 4), a & comb(i));
        sum = (struct row){sum.low & comb(offset), sum.high & comb(offset)};
        product = add_product(row_xor(product, sum), b & NIBBLE, a & comb(offset));
    }
    return product;
}

#else

INLINE vec multiply_pieces(vec a, vec b)
{
    vec product = {0};
    UNROLL
    for (size_t offset = 0; offset < 4; offset++) {
        vec sum = vec_multiply32(a & comb(0), b & comb(offset));
        UNROLL
        for (size_t i = 1; i < 4; i++)
            sum = vec_accumulate(sum, vec_multiply32(a & comb(i), b & comb((offset - i) % 4)));
        product |= sum & comb(offset);
    }
    return product;
}

INLINE struct row multiply_words(vec a, vec b)
{
    vec a_pieces[3], b_pieces[3], products[3];
    cut_word(a_pieces, a);
    cut_word(b_pieces, b);
    UNROLL
    for (size_t i = 0; i < 3; i++)
        products[i] = multiply_pieces(a_pieces[i], b_pieces[i]);
    return join_pieces(products);
}

#endif

/* a * b / x^128 */
INLINE struct row row_multiply(struct row a, struct row b)
{
    vec a_words[3], b_words[3], product[4];
    struct row products[3];
    cut_row(a_words, a);
    cut_row(b_words, b);
    UNROLL
    for (size_t i = 0; i < 3; i++)
        products[i] = multiply_words(a_words[i], b_words[i]);
    join_words(product, products);
    return reduce(product);
}

WORKER stack_mark absorb(const uint8_t multiplier[16], uint8_t hash[16], const uint8_t *data,
                         size_t blocks, enum block_order order)
{
    struct row sum = row_load(hash), by = row_load(multiplier);
    for (; blocks > 0; blocks--, data += GHASH_BLOCK_BYTES)
        sum = row_multiply(row_xor(sum, row_load_in(data, order)), by);
    row_store(hash, sum);
    return stack_mark_here();
}

void ghash_serial_absorb(const uint8_t multiplier[16], uint8_t hash[16], const uint8_t *data,
                         size_t blocks, enum block_order order)
{
    scrub(absorb(multiplier, hash, data, blocks, order));
}
