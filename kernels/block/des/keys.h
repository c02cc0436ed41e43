/*
 * What batches and lone blocks share: the layout of the keys, and where the permutations send a
 * bit. Boxes, rounds and bits are counted from 0, and bits from the left.
 */
#pragma once

#include "block/block.h"

enum {
    DES_BLOCK_BYTES = 8,
    DES_PASSES = 3, /* Encrypt, decrypt, encrypt. */
    DES_ROUNDS = 16,
    DES_BOXES = 8,
    /* The key schedule rotates two registers of 28 bits, C and D. We write each out twice. */
    REGISTER_BITS = 28,
    WRITTEN_BITS = 2 * 2 * REGISTER_BITS,
};

struct des_keys {
    /*
     * For batches, each bit of C, C, D, D as 0 or -1. Rotating the registers is then moving a
     * pointer, and PC-2 is a constant offset from it.
     */
    int32_t masks[DES_PASSES][WRITTEN_BITS];
    /* For lone blocks, in the order of encryption. */
    union {
        uint64_t words[DES_PASSES * DES_ROUNDS];
        block lanes[DES_PASSES * DES_ROUNDS][3];
    };
};

/* The inverse of P: the bit of a half that each of the boxes' outputs is added to. */
static const uint8_t DESTINATIONS[4 * DES_BOXES] = {
    8, 16, 22, 30, 12, 27, 1,  17, 23, 15, 29, 5, 25, 19, 9,  0,
    7, 13, 24, 2,  3,  28, 10, 18, 31, 11, 21, 6, 4,  26, 14, 20,
};

/* As the standard prints it, so it counts from 1. */
static const uint8_t PC2[6 * DES_BOXES] = {
    14, 17, 11, 24, 1,  5,  3,  28, 15, 6,  21, 10, 23, 19, 12, 4,  26, 8,  16, 7,  27, 20, 13, 2,
    41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
};

/* How far C and D have turned by each round. The last is a whole turn. */
static const uint8_t TURNS[DES_ROUNDS] = {1, 2, 4, 6, 8, 10, 12, 14, 15, 17, 19, 21, 23, 25, 27, 0};

/* The turn for a round of encryption. The middle pass decrypts, so it takes its keys backward. */
INLINE size_t turn_of(size_t pass, size_t round)
{
    return TURNS[pass == 1 ? DES_ROUNDS - 1 - round : round];
}

/* Where a bit of C, D is first written in C, C, D, D. */
INLINE size_t written_at(size_t bit)
{
    return bit < REGISTER_BITS ? bit : bit + REGISTER_BITS;
}

/* Where a bit of a round key is in C, C, D, D, less the round's turn. */
INLINE size_t key_bit_at(size_t bit)
{
    return written_at(PC2[bit] - 1u);
}
