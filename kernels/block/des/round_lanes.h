/*
 * A round of one block, in vectors of 16 bytes. It is bitsliced across the block's own bits: each
 * is a byte of zeros or of ones, and all 32 outputs of the S-boxes are computed side by side.
 *
 * E gives 16 bits of a half to one box each, as its inputs 2 and 3. We call these inner. Each of
 * the 16 outer bits is input 0 or 1 of one box, and input 4 or 5 of another. P makes two of every
 * box's outputs inner and two outer. So a half is a vector of each kind, in which lanes 2b and
 * 2b + 1 are those that box b adds to. One shuffle, the same for every key and block, then does P
 * and E for one input of all the boxes.
 *
 * An output is a polynomial in inputs 2, 3 and 0, whose eight coefficients depend on inputs 1, 4
 * and 5. A lane's byte holds a coefficient for all eight values of those, and the last step picks
 * one bit of the byte.
 */
#pragma once

#include "block/des/lane_routes.h"

struct half {
    vec inner, outer;
};

struct halves {
    struct half left, right;
};

/* IP. */
INLINE struct halves split_block(block x)
{
    const vec inner = shuffle(x, IP_BYTES[0]), outer = shuffle(x, IP_BYTES[1]);
    return (struct halves){
        {test_bits(inner, vec_load(IP_BITS[0])), test_bits(outer, vec_load(IP_BITS[1]))},
        {test_bits(inner, vec_load(IP_BITS[2])), test_bits(outer, vec_load(IP_BITS[3]))},
    };
}

/* The inverse of IP. */
INLINE block join_halves(struct halves x)
{
    const vec inner =
        (x.left.inner & vec_load(IP_BITS[0])) | (x.right.inner & vec_load(IP_BITS[2]));
    const vec outer =
        (x.left.outer & vec_load(IP_BITS[1])) | (x.right.outer & vec_load(IP_BITS[3]));
    const vec parts = (shuffle(inner, GATHERINGS[0]) | shuffle(inner, GATHERINGS[1])) |
                      (shuffle(outer, GATHERINGS[2]) | shuffle(outer, GATHERINGS[3]));
    return parts | vec_zip_high64(parts, parts);
}

/* The barrier keeps the compiler from regrouping the polynomial into a longer chain. */
INLINE vec multiply_add(vec a, vec b, vec sum)
{
    return vec_barrier((a & b) ^ sum);
}

/* The terms in inputs 2 and 3, with `constant` added. */
INLINE vec four_terms(const uint8_t coefficients[4][LANE_BYTES], vec constant, const vec input[6])
{
    const vec low = multiply_add(input[2], vec_load(coefficients[1]), constant);
    const vec high = multiply_add(input[2], vec_load(coefficients[3]), vec_load(coefficients[2]));
    return multiply_add(input[3], high, low);
}

/* The comparison does the last addition and complements it, as the coefficients expect. */
INLINE vec add_outputs(vec target, const uint8_t coefficients[8][LANE_BYTES], const vec input[6],
                       vec picked)
{
    const vec low =
        four_terms(coefficients, vec_barrier(target ^ vec_load(coefficients[0])), input);
    const vec high = four_terms(coefficients + 4, vec_load(coefficients[4]), input);
    return equal_bytes(low & picked, high & vec_barrier(input[0] & picked));
}

/* target ^ f(source, key) */
INLINE struct half add_round(struct half target, struct half source, const struct des_keys *keys,
                             ptrdiff_t round)
{
    const vec inner = ready_to_route(source.inner), outer = ready_to_route(source.outer);
    vec input[6];
    UNROLL
    for (size_t i = 0; i < 6; i++)
        input[i] = route(i / 2 == 1 ? inner : outer, keys->lanes[round][i / 2], i);
    const vec picked = vec_barrier(input[1] & input[4] & input[5]);
    return (struct half){add_outputs(target.inner, COEFFICIENTS, input, picked),
                         add_outputs(target.outer, COEFFICIENTS + 8, input, picked)};
}
