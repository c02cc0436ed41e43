/*
 * Bitsliced CTR, which skips two rounds for every block after the first 256.
 *
 * The counter's four bytes go to four different columns in round 1, and no S-box sees two of them
 * until round 3. So the state after round 2 is F(low byte) ^ G(high bytes). The low byte repeats
 * with a period of 256 blocks, and the states of one period become those of the next when the
 * change in G is added to them.
 *
 * The counter is secret, so periods start with the call and not where the low byte is 0. The blocks
 * after that carry have the next high bytes, and a mask tells them from the rest.
 */
#pragma once

#include "block/aes/sliced_modes.h"
#include "block/counter.h"

enum {
    PERIOD_BLOCKS = 256,
    PERIOD_BYTES = PERIOD_BLOCKS * AES_BLOCK_BYTES,
    SHARED_ROUNDS = 2,
    /* A long call works in units of a group of rows, or else of one batch of squares. */
    UNIT_BATCHES = USES_ROWS ? 4 : 1,
    UNIT_BYTES = UNIT_BATCHES * SLICED_BYTES,
    STEPS_PER_STARTS = 6, /* A step reads three bits of each byte of `starts`. */
};

INLINE void slice_constant(const struct sliced_keys *keys, bool by_rows, struct slices *unit,
                           block value)
{
    if (by_rows)
        rows_constant(unit, value);
    else
        *unit = slices_shifted_constant(value, lead_after(keys, 0));
}

/* Every byte of block n of a group, or of a batch, is n. */
INLINE struct slices block_numbers(bool by_rows)
{
    const unsigned lane_bits = (unsigned)__builtin_ctz(SLICED_BLOCKS / CELL_BITS);
    struct slices x;
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x.bit[i] = 1 << i >= (by_rows ? GROUP_BLOCKS : SLICED_BLOCKS) ? (vec){0}
                   : by_rows       ? ~positions_without(position_in_quarter(1u << i))
                   : i < lane_bits ? -(vec_square_numbers() >> i & 1)
                                   : ~positions_without(1u << (i - lane_bits));
    return x;
}

/* x += y in every byte. Returns the carries out. */
INLINE vec add_bytes(struct slices *x, struct slices y)
{
    vec carry = {0};
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        vec differ = x->bit[i] ^ y.bit[i], both = x->bit[i] & y.bit[i];
        x->bit[i] = differ ^ carry;
        carry = both | (differ & carry);
    }
    return carry;
}

/* Up to a period of counters after AddRoundKey, made in sliced form; and masks, if asked for. */
INLINE void make_counters(const struct sliced_keys *keys, bool by_rows, const uint8_t *counter,
                          struct slices *x, vec *carried, size_t units)
{
    const size_t batches = by_rows ? 4 : 1;
    block first = block_load(counter), low_byte = block_from_be64(0, 0xff);
    struct slices high[UNIT_BATCHES], change[UNIT_BATCHES], low_cell[UNIT_BATCHES];
    slice_constant(keys, by_rows, high, (first & ~low_byte) ^ round_key(keys, 0));
    slice_constant(keys, by_rows, change, first ^ counter_after(counter, PERIOD_BLOCKS));
    slice_constant(keys, by_rows, low_cell, low_byte);

    struct slices low = slices_splat(counter[15]), stride = {0};
    stride.bit[__builtin_ctzl(batches * SLICED_BLOCKS)] = ~(vec){0};
    vec mask = add_bytes(&low, block_numbers(by_rows));
    for (size_t unit = 0; unit < units; unit++) {
        for (size_t b = 0; b < batches; b++, x++) {
            UNROLL
            for (size_t i = 0; i < 8; i++)
                x->bit[i] =
                    high[b].bit[i] ^ (change[b].bit[i] & mask) ^ (low.bit[i] & low_cell[b].bit[0]);
        }
        if (carried)
            carried[unit] = mask;
        mask |= add_bytes(&low, stride);
    }
}

/* Bit n of each byte: the state after the shared rounds for the first block of period + n. */
INLINE stack_mark make_period_starts(const struct sliced_keys *keys, const uint8_t *counter,
                                     size_t period, struct slices *starts)
{
    _Alignas(vec) uint8_t blocks[UNIT_BYTES];
    for (size_t n = 0; n < 8; n++) {
        vec start[SQUARES_PER_BLOCK];
        vecs_from_block(start, counter_after(counter, (period + n) * PERIOD_BLOCKS));
        UNROLL
        for (size_t i = 0; i < UNIT_BATCHES; i++)
            vec_store(blocks + (n * UNIT_BATCHES + i) * VEC_BYTES, start[i % SQUARES_PER_BLOCK]);
    }
    stack_mark mark = load_tile(keys, USES_ROWS, false, starts, blocks, UNIT_BYTES);
    return stack_mark_deeper(
        mark, encrypt_tile(keys, USES_ROWS, 1, SHARED_ROUNDS, starts, starts, UNIT_BATCHES));
}

/* Takes x from the period in bit n of `starts` to the next. */
INLINE void advance_period(struct slices *x, const vec *carried, size_t units,
                           const struct slices *starts, unsigned n)
{
    for (size_t b = 0; b < UNIT_BATCHES; b++) {
        vec before_carry[8], after_carry[8];
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            vec changes = starts[b].bit[i] ^ starts[b].bit[i] >> 1;
            before_carry[i] = vec_spread_bit(changes, n, 8);
            after_carry[i] = vec_spread_bit(changes, n + 1, 8);
        }
        for (size_t unit = 0; unit < units; unit++) {
            vec mask = carried[unit];
            UNROLL
            for (size_t i = 0; i < 8; i++)
                x[unit * UNIT_BATCHES + b].bit[i] ^=
                    vec_select(mask, after_carry[i], before_carry[i]);
        }
    }
}

/* Where rows are used, it takes only whole groups. */
WORKER stack_mark sliced_ctr(const struct sliced_keys *keys, const uint8_t *counter,
                             const uint8_t *in, uint8_t *out, size_t blocks)
{
    size_t total = blocks * AES_BLOCK_BYTES;
    size_t period_batches = batches_for(min_size(total, PERIOD_BYTES));
    /* Sized to the call, because all of the frame is wiped afterwards. */
    struct slices shared[period_batches], starts[UNIT_BATCHES];
    struct slices spare[total > PERIOD_BYTES ? TILE_BYTES / SLICED_BYTES : 1];
    vec carried[period_batches / UNIT_BATCHES];
    make_counters(keys, USES_ROWS, counter, shared, carried, COUNT_OF(carried));

    stack_mark mark = UINTPTR_MAX;
    for (size_t at = 0; at < total; at += TILE_BYTES) {
        size_t len = min_size(total - at, TILE_BYTES), batches = batches_for(len);
        size_t period = at / PERIOD_BYTES, first = at % PERIOD_BYTES / UNIT_BYTES;
        bool needed_again = at + PERIOD_BYTES < total;
        struct slices *tile = &shared[first * UNIT_BATCHES], *work = needed_again ? spare : tile;
        if (period == 0) {
            mark = stack_mark_deeper(
                mark, encrypt_tile(keys, USES_ROWS, 1, SHARED_ROUNDS, tile, tile, batches));
        } else {
            unsigned n = (period - 1) % STEPS_PER_STARTS;
            if (n == 0 && first == 0)
                mark =
                    stack_mark_deeper(mark, make_period_starts(keys, counter, period - 1, starts));
            advance_period(tile, &carried[first], batches / UNIT_BATCHES, starts, n);
        }
        encrypt_tile(keys, USES_ROWS, 1 + SHARED_ROUNDS, keys->schedule.rounds, tile, work,
                     batches);
        mark = stack_mark_deeper(mark,
                                 store_tile(keys, USES_ROWS, false, work, in + at, out + at, len));
    }
    return mark;
}

/* CTR from block `skip` of the keystream, for what is too short for rows. */
WORKER stack_mark short_ctr(const struct sliced_keys *keys, const uint8_t *counter, size_t skip,
                            const uint8_t *in, uint8_t *out, size_t blocks)
{
    size_t len = blocks * AES_BLOCK_BYTES;
    struct slices x[batches_for(len)];
    block first = counter_after(counter, skip);
    make_counters(keys, false, (const uint8_t *)&first, x, NULL, COUNT_OF(x));
    stack_mark mark = forward_rounds(keys, 1, keys->schedule.rounds, x, x, COUNT_OF(x));
    return stack_mark_deeper(mark, store_batches(keys, false, x, in, out, len));
}
