/* AES instructions on ECB, the counter modes, and the decryption of CBC and CFB. */
#pragma once

#include "block/aes/hardware_pieces.h"
#include "block/aes/round_cache.h"

/* Sixteen registers cannot hold a batch and its counters, and the stack would have to be wiped. */
struct aes_state {
    struct aes_schedule schedule;
#if VEC_REGISTERS < 32
    struct counters counters;
#endif
};

INLINE struct counters *batch_counters(struct aes_state *state, struct counters *in_registers)
{
#if VEC_REGISTERS < 32
    in_registers = &state->counters;
#endif
    (void)state;
    return in_registers;
}

/* They differ only in what goes into the cipher, and what is XORed with its result. */
enum mode { CTR, CTR_LE, ECB_ENCRYPT, ECB_DECRYPT, CBC_DECRYPT, CFB_DECRYPT };

/* What a loop carries from one vector to the next. */
struct carry {
    struct counters *counters;
    vec value; /* The last ciphertext, or CTR_LE's next counters. */
};

/*
 * The blocks before those of a way. At 256 bits, moving lanes takes a turn from the AES units of
 * Zen 3, and loading them again does not.
 */
INLINE vec previous_ciphertext(struct carry *carry, const uint8_t *in, size_t way, size_t piece)
{
    const vec before = carry->value;
    in += way * VEC_BYTES;
    carry->value = load_piece(in, piece);
    return VEC_BLOCKS == 2 && way > 0 ? vec_load(in - AES_BLOCK_BYTES)
                                      : vec_previous_blocks(before, carry->value);
}

INLINE vec take_le_counters(struct carry *carry)
{
    const vec counters = carry->value;
    carry->value = vec_barrier((vec)((vec32)counters + (vec32)vec_repeat(VEC_BLOCKS, 0)));
    return counters;
}

INLINE void crypt_vectors(enum mode mode, struct cursor *at, struct carry *carry, size_t ways,
                          size_t piece)
{
    const enum direction direction = mode == ECB_DECRYPT || mode == CBC_DECRYPT ? INVERSE : FORWARD;
    vec x[AES_WAYS];
    if (mode == CTR) {
        take_counters(x, ways, carry->counters);
    } else {
        UNROLL
        for (size_t i = 0; i < ways; i++) {
            const vec input = load_piece(at->in + i * VEC_BYTES, piece);
            x[i] = first_key(&at->keys) ^
                   (mode == CTR_LE        ? take_le_counters(carry)
                    : mode == CFB_DECRYPT ? previous_ciphertext(carry, at->in, i, piece)
                                          : input);
            x[i] = vec_pin(x[i]);
        }
    }
    aes_all_but_last(x, ways, &at->keys, direction);
    memory_barrier(at->in); /* Input that was kept from above would only be spilled. */
    const vec last = last_key(&at->keys);
    UNROLL
    for (size_t i = 0; i < ways; i++) {
        const vec input = load_piece(at->in + i * VEC_BYTES, piece);
        const vec addend = mode == ECB_ENCRYPT || mode == ECB_DECRYPT ? (vec){0}
                           : mode == CBC_DECRYPT ? previous_ciphertext(carry, at->in, i, piece)
                                                 : input;
        x[i] = vec_pin(vec_aes_last(x[i], last ^ addend, direction));
        if (mode != CBC_DECRYPT)
            store_piece(at->out + i * VEC_BYTES, x[i], piece);
    }
    /* In place, each of CBC's stores would overwrite what the next way needs. */
    UNROLL
    for (size_t i = 0; i < ways && mode == CBC_DECRYPT; i++)
        store_piece(at->out + i * VEC_BYTES, x[i], piece);
    advance(at, ways, piece);
}

/* `start` is the IV, or the counter that comes `skip` blocks before the first. */
INLINE void crypt_blocks(enum mode mode, struct aes_state *state, block start, uint32_t skip,
                         const uint8_t *in, uint8_t *out, size_t blocks)
{
    struct cursor at = cursor_at(&state->schedule, in, out);
    struct counters counters = counters_from(start, skip, first_key(&at.keys));
    struct carry carry = {&counters, vec_broadcast(start)};
    if (mode == CTR_LE)
        carry.value =
            (vec)((vec32)carry.value + (lane_offsets() & (vec32)vec_repeat(UINT32_MAX, 0)));

    if (blocks >= BATCH_BLOCKS) {
        struct carry in_batches = {batch_counters(state, &counters), carry.value};
        if (mode == CTR)
            *in_batches.counters = counters;
        for (size_t left = blocks / BATCH_BLOCKS; left > 0; left--)
            crypt_vectors(mode, &at, &in_batches, AES_WAYS, VEC_BYTES);
        if (blocks % BATCH_BLOCKS == 0)
            return;
        reload_keys(&at.keys);
        counters = *in_batches.counters;
        carry.value = in_batches.value;
    }
    if (blocks & 4 * VEC_BLOCKS)
        crypt_vectors(mode, &at, &carry, 4, VEC_BYTES);
    if (blocks & 2 * VEC_BLOCKS)
        crypt_vectors(mode, &at, &carry, 2, VEC_BYTES);
    if (blocks & VEC_BLOCKS)
        crypt_vectors(mode, &at, &carry, 1, VEC_BYTES);
    if (blocks % VEC_BLOCKS)
        crypt_vectors(mode, &at, &carry, 1, ragged_bytes(blocks));
}

INLINE void unchain_blocks(enum mode mode, struct aes_state *state, uint8_t *iv, const uint8_t *in,
                           uint8_t *out, size_t blocks)
{
    const block previous = block_load(iv);
    block_store(iv, block_load(in + (blocks - 1) * AES_BLOCK_BYTES));
    crypt_blocks(mode, state, previous, 0, in, out, blocks);
}

/*
 * Whole batches. The count is secret, and so is the place in each 256 blocks where a lane starts
 * its next lap: every way picks its key by a mask.
 */
WORKER stack_mark cached_ctr32_worker(const struct aes_schedule *schedule, const uint8_t *counter,
                                      const uint8_t *in, uint8_t *out, size_t blocks)
{
    const block start = block_load(counter);
    const struct aes_keys keys = aes_keys_of(schedule);
    struct round_cache cache;
    fill_cache(&cache, start, 0, schedule);
    struct counters counters = counters_from(start, 0, first_key(&keys));
    const vec32 first_lap_left = ~((diagonal(start) >> 24) + lane_offsets()) % LAP_BLOCKS;

    vec next_key = lap_key(counters, schedule);
    do {
        const vec key = next_key;
        skip_counters(&counters, LAP_BLOCKS);
        next_key = lap_key(counters, schedule);
        vec32 lap_left = first_lap_left;
        const size_t now = min_size(blocks, LAP_BLOCKS);
        const vec *columns = cache.columns, *end = columns + now / VEC_BLOCKS / COLUMNS;
        do {
            vec x[AES_WAYS];
            UNROLL
            for (size_t i = 0; i < AES_WAYS; i++) {
                vec way_key = vec_select_below32(lap_left, i * VEC_BLOCKS, next_key, key);
                x[i] = cached_two_rounds(columns, i, way_key);
            }
            aes_inner_rounds(x, AES_WAYS, &keys, FORWARD);
            UNROLL
            for (size_t i = 0; i < AES_WAYS; i++, in += VEC_BYTES, out += VEC_BYTES)
                vec_store(out, vec_aes_last(x[i], last_key(&keys) ^ vec_load(in), FORWARD));
            lap_left -= BATCH_BLOCKS;
            columns += AES_WAYS / COLUMNS;
        } while (columns != end);
        blocks -= now;
    } while (blocks > 0);
    return stack_mark_here();
}
