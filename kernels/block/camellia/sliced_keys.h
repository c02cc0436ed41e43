/*
 * The round keys of a batch. They are added after the S-boxes, where AES instructions do it for
 * nothing. So each half carries an offset, and the key of the round that adds to a half changes its
 * offset to the key that the standard would add before the next S-boxes. Under a fixed key FL is
 * affine, so offsets go through it too.
 */
#pragma once

#include "block/camellia/constants.h"
#include "vec/words32.h"

INLINE uint64_t undo_p(uint64_t x)
{
    uint32_t left = (uint32_t)x, right = (uint32_t)(x >> 32);
    right ^= rotate_left32(left, 24);
    left ^= rotate_left32(right, 24);
    right ^= rotate_left32(left, 16);
    left ^= rotate_left32(right, 8);
    return (uint64_t)left << 32 | right;
}

/* The difference that FL's inverse makes of a difference. */
INLINE uint64_t through_inverse_fl(uint64_t offset, uint64_t key)
{
    offset ^= (offset & ~key) << 32;
    return offset ^ rotate_left32((uint32_t)((offset & key) >> 32), 1);
}

/* `keys` are the standard's, in the order of their use, with SBOX_OFFSETS in those of rounds. */
INLINE void write_sliced_keys(uint8_t *out, const uint64_t *keys, size_t rounds)
{
    uint64_t offsets[2] = {keys[2], 0};
    store_be64(out, keys[0] ^ offsets[0]);
    store_be64(out + 8, keys[1]);
    for (size_t done = GROUP_ROUNDS; done <= rounds; done += GROUP_ROUNDS) {
        const uint64_t *group = keys + 2, *layer = group + GROUP_ROUNDS;
        const bool is_last = done == rounds;
        for (size_t round = 0; round < GROUP_ROUNDS; round++) {
            const uint64_t wanted = round + 1 < GROUP_ROUNDS ? group[round + 1]
                                    : is_last                ? 0
                                              : through_inverse_fl(layer[2], layer[0]);
            uint64_t *offset = &offsets[1 - round % 2];
            store_be64(out + 8 * (2 + round), undo_p(*offset ^ wanted ^ F_CONSTANT));
            *offset = wanted;
        }
        keys += 8;
        out += 8 * 8;

        /* The last whitening starts with the right half. */
        store_be64(out, layer[0] ^ (is_last ? offsets[1] : 0));
        store_be64(out + 8, layer[1]);
        if (!is_last) {
            offsets[0] = layer[2];
            offsets[1] = through_inverse_fl(offsets[1], layer[1]);
        }
    }
}
