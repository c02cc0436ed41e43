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

/* ShiftRows, then each byte takes the one `rows` further down its column. It is one shuffle. */
INLINE vec shift_and_rotate(vec x, unsigned rows)
{
    return vec_shuffle8(x, vec_square_indices(rows, rows, 1));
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
