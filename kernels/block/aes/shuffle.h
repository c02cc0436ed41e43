/*
 * AES rounds on plain blocks, one to a lane, from byte shuffles (Hamburg, CHES 2009). This costs
 * more a block than bitslicing, but a lone block is done several times sooner.
 *
 * A shuffle is a table of 16 bytes held in a register, so it can compute any function of a nibble
 * in constant time. In the "tower" basis a byte with nibbles i and k is it + k, where i and k are
 * in GF(16) and t^2 = at + a. With j = i + k and N the byte's norm, k^2 + aik + ai^2,
 *
 *     u = j + 1/(1/i + a/k) = N/(k + ai)        v = i + 1/(1/j + a/k) = N/(k + aj)
 *
 * The byte's inverse is linear in 1/u and 1/v. So one lookup of each gives the S-box, or any linear
 * function of it. The tables hold 1/0 as 0x80, which a shuffle turns back into 0.
 */
#pragma once

#include "block/aes/shuffle_tables.h"
#include "vec/square.h"

struct nibbles {
    vec first, second;
};

INLINE vec every_byte(uint8_t byte)
{
    return vec_splat64(UINT64_C(0x0101010101010101) * byte);
}

INLINE vec look_up(const uint8_t table[16], vec nibbles)
{
    return vec_shuffle8(vec_broadcast(block_load(table)), nibbles);
}

INLINE vec look_up_both(const uint8_t tables[2][16], struct nibbles x)
{
    return look_up(tables[0], x.first) ^ look_up(tables[1], x.second);
}

INLINE struct nibbles split_nibbles(vec x)
{
    return (struct nibbles){x & every_byte(15), x >> 4 & every_byte(15)};
}

INLINE vec shuffle_to_tower(vec x)
{
    return look_up_both(to_tower, split_nibbles(x));
}

INLINE vec shuffle_from_tower(vec x)
{
    return look_up_both(from_tower, split_nibbles(x));
}

/* u and v for each byte of x, which is in the tower basis. */
INLINE struct nibbles invert(vec x)
{
    struct nibbles halves = split_nibbles(x);
    vec k = halves.first, i = halves.second, j = i ^ k, a_over_k = look_up(a_over, k);
    return (struct nibbles){j ^ look_up(one_over, look_up(one_over, i) ^ a_over_k),
                            i ^ look_up(one_over, look_up(one_over, j) ^ a_over_k)};
}

/* ShiftRows `shifts` times, then each byte takes the one `rows` further down its column. */
INLINE vec shear_and_rotate(vec x, unsigned shifts, unsigned rows)
{
    return vec_shuffle8(x, vec_square_indices(rows, rows * shifts % 4, shifts));
}

INLINE vec shift_and_rotate(vec x, unsigned rows)
{
    return shear_and_rotate(x, 1, rows);
}

/* A middle round, with x, the key and the result all in the tower basis. */
INLINE vec tower_round(vec x, vec key)
{
    struct nibbles inverse = invert(x);
    vec s = look_up_both(tower_sbox, inverse), twice = look_up_both(tower_sbox_doubled, inverse);
    /* With R for the next byte down a column and b = 2s + Rs, MixColumns is b + Rb + RRRs. */
    vec b = shift_and_rotate(twice, 0) ^ shift_and_rotate(s, 1);
    vec early = shift_and_rotate(s, 3) ^ vec_barrier(key ^ every_byte(TOWER_SBOX_CONSTANT));
    return vec_barrier(vec_barrier(early) ^ b) ^ vec_rotate_square(b, 1, 0);
}

/* The last round. Only x is in the tower basis. */
INLINE vec tower_last_round(vec x, vec key)
{
    return shift_and_rotate(look_up_both(plain_sbox, invert(x)), 0) ^
           vec_barrier(key ^ every_byte(0x63));
}

/*
 * The inverse cipher keeps its state in the "inverse" basis: the S-box's affine map is undone, and
 * the result is in the tower basis, ready for invert().
 */
INLINE vec shuffle_to_inverse(vec x)
{
    return look_up_both(to_inverse, split_nibbles(x));
}

/* ShiftRows `shifts` times and InvMixColumns, given tables of its multiples: 14, 11, 13 and 9. */
INLINE vec unmix(const uint8_t multiples[4][2][16], struct nibbles x, unsigned shifts, vec addend)
{
    vec terms[4];
    UNROLL
    for (unsigned rows = 0; rows < 4; rows++)
        terms[rows] = shear_and_rotate(look_up_both(multiples[rows], x), shifts, rows);
    return vec_barrier(vec_barrier(vec_barrier(addend ^ terms[0]) ^ terms[1]) ^ terms[2]) ^
           terms[3];
}

/* A key in the tower basis, made ready for inverse_round(). */
INLINE vec unmix_key(vec key)
{
    return unmix(unmix_tower, split_nibbles(key), 0, every_byte(INVERSE_SBOX_CONSTANT));
}

/* A middle round of FIPS 197's equivalent inverse cipher. */
INLINE vec inverse_round(vec x, vec key)
{
    return unmix(unmix_inverted, invert(x), 3, key);
}

/* The last round. Only x is in the inverse basis. */
INLINE vec inverse_last_round(vec x, vec key)
{
    return shear_and_rotate(look_up_both(plain_inverted, invert(x)), 3, 0) ^ key;
}
