/* The key schedule. It only moves bits, and to places that are the same for every key. */
#pragma once

#include "block/des/keys.h"
#include "vec/vec.h"

/* As the standard prints it, so it counts from 1. */
static const uint8_t PC1[2 * REGISTER_BITS] = {
    57, 49, 41, 33, 25, 17, 9,  1,  58, 50, 42, 34, 26, 18, 10, 2,  59, 51, 43,
    35, 27, 19, 11, 3,  60, 52, 44, 36, 63, 55, 47, 39, 31, 23, 15, 7,  62, 54,
    46, 38, 30, 22, 14, 6,  61, 53, 45, 37, 29, 21, 13, 5,  28, 20, 12, 4,
};

enum { PADDED_TURNS = 32 }; /* The turns of a register, in whole vectors. */

/* The includer defines this. It keeps a round key, given as a word, in the form that it needs. */
INLINE void store_round_key(struct des_keys *keys, size_t round, uint64_t word);

/* `bits` gets a byte for each mask: 0 or 1. */
INLINE void spread_key(int32_t masks[WRITTEN_BITS], uint8_t bits[WRITTEN_BITS], uint64_t key)
{
    UNROLL
    for (size_t i = 0; i < COUNT_OF(PC1); i++) {
        const uint64_t bit = value_barrier(key >> (64 - PC1[i]) & 1);
        const size_t at = written_at(i);
        masks[at] = masks[at + REGISTER_BITS] = -(int32_t)bit;
        bits[at] = bits[at + REGISTER_BITS] = (uint8_t)bit;
    }
}

/* A box's six bits of the key, at every turn at once. */
INLINE void key_for_box(uint8_t by_turn[PADDED_TURNS], const uint8_t *bits, size_t box)
{
    for (size_t turn = 0; turn < PADDED_TURNS; turn += VEC_BYTES) {
        vec index = {0};
        UNROLL
        for (size_t i = 0; i < 6; i++)
            index = index + index + vec_load(bits + turn + key_bit_at(6 * box + i));
        vec_store(by_turn + turn, index);
    }
}

WORKER stack_mark expand_key(struct des_keys *keys, const uint8_t *key, size_t key_len)
{
    uint8_t bits[WRITTEN_BITS + PADDED_TURNS] = {0}, by_turn[DES_BOXES][PADDED_TURNS];
    for (size_t pass = 0; pass < DES_PASSES; pass++) {
        /* With two keys, the third pass takes the first again. */
        spread_key(keys->masks[pass], bits, load_be64(key + (8 * pass < key_len ? 8 * pass : 0)));
        UNROLL
        for (unsigned byte = 0; byte < DES_BOXES; byte++)
            key_for_box(by_turn[byte], bits, box_of_byte(byte));

        for (size_t round = 0; round < DES_ROUNDS; round++) {
            uint64_t round_key = 0;
            UNROLL
            for (size_t byte = 0; byte < DES_BOXES; byte++)
                round_key |= (uint64_t)by_turn[byte][turn_of(pass, round)] << 8 * byte;
            store_round_key(keys, DES_ROUNDS * pass + round, round_key);
        }
    }
    return stack_mark_here();
}
