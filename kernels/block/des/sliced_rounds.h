/*
 * Triple-DES on a batch, by Biham's method (FSE 1997).
 *
 * A batch is 64 vectors. Once it is sliced, vector i has bit i of every block, where a block is
 * read as a little-endian word. Each of the standard's permutations then only chooses vectors, and
 * costs nothing. IP, in particular, takes the left half from the even vectors and the right half
 * from the odd ones, in the same order.
 */
#pragma once

#include "block/des/keys.h"
#include "vec/transpose.h"

enum {
    SLICES = 64,
    BATCH_BYTES = SLICES * VEC_BYTES,
    BATCH_BLOCKS = BATCH_BYTES / DES_BLOCK_BYTES
};

/* A round adds f(source, key) to the target. A half is a pointer to vector 0 or vector 1. */
struct round {
    const vec *source;
    vec *target;
    const int32_t *key;
};

INLINE size_t slice_of(size_t bit_of_half)
{
    return 62 - 8 * (bit_of_half % 8) - 2 * (bit_of_half / 8);
}

INLINE vec widen(int32_t mask)
{
#if VEC_BYTES == 8
    return (vec)(int64_t)mask;
#else
    return (vec)((vec32){0} + (uint32_t)mask);
#endif
}

/* E, and the key, for one of the 48 inputs. */
INLINE vec sbox_input(struct round round, size_t bit)
{
    const size_t bit_of_half = (4 * (bit / 6) + bit % 6 + 31) % 32;
    return round.source[slice_of(bit_of_half)] ^ widen(round.key[key_bit_at(bit)]);
}

/* P, for one of the 32 outputs. */
INLINE void sbox_output(struct round round, size_t bit, vec value)
{
    round.target[slice_of(DESTINATIONS[bit])] ^= value;
}

#if defined(vec_ternary)
#include "block/des/sboxes_three_inputs.h"
#define sboxes sboxes_of_three_inputs
#elif VEC_BYTES > 8 && defined(__ARM_NEON)
#include "block/des/sboxes_selects.h"
#define sboxes sboxes_of_selects
#else
#include "block/des/sboxes_two_inputs.h"
#define sboxes sboxes_of_two_inputs
#endif

/* The halves change roles after every round but a pass's last. The result has them swapped. */
INLINE void run_rounds(vec batch[SLICES], const struct des_keys *keys, enum direction direction)
{
    const size_t count = DES_PASSES * DES_ROUNDS;
    for (size_t i = 0; i < count; i++) {
        const size_t number = direction == FORWARD ? i : count - 1 - i, pass = number / DES_ROUNDS;
        const size_t target = (i + i / DES_ROUNDS) % 2;
        sboxes((struct round){
            .source = batch + (target ^ 1),
            .target = batch + target,
            .key = keys->masks[pass] + turn_of(pass, number % DES_ROUNDS),
        });
    }
}

/*
 * Half of a transposition: the exchanges among vectors whose numbers are `step` apart, 1 or 8.
 * With `swap_halves`, the even and odd vectors change places first.
 */
INLINE void exchange_bits(vec batch[SLICES], unsigned step, bool swap_halves)
{
    for (size_t i = 0; i < 8; i++) {
        vec *first = batch + i * (8 / step), rows[8], group[8];
        UNROLL
        for (size_t j = 0; j < 8; j++)
            rows[j] = vec_load(first + (j ^ swap_halves) * step);
        vec_transpose_group(group, 8, step, rows, 1);
        UNROLL
        for (size_t j = 0; j < 8; j++)
            vec_store(first + j * step, group[j]);
    }
}

/* The blocks are in memory order before and after. */
INLINE void run_batch(vec batch[SLICES], const struct des_keys *keys, enum direction direction)
{
    exchange_bits(batch, 8, false);
    exchange_bits(batch, 1, false);
    run_rounds(batch, keys, direction);
    exchange_bits(batch, 1, true);
    exchange_bits(batch, 8, false);
}
