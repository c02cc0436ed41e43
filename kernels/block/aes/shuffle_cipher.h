/* The key schedule and the forward cipher from byte shuffles, with keys in the tower basis. */
#pragma once

#include "block/aes/shuffle.h"
#include "block/aes/vector_schedule.h"
#include "block/chain.h"

/* A round is one long chain, with room beside it for this many vecs in all. */
enum { SHUFFLE_WAYS = 4 };

/* The sizes of call, and of what whole batches leave over, that are quicker here than sliced. */
enum { LONE_CALL_BLOCKS = 12 * VEC_BLOCKS, LONE_TAIL_BLOCKS = SHUFFLE_WAYS * VEC_BLOCKS };

INLINE vec to_key_basis(vec x)
{
    return shuffle_to_tower(x);
}

INLINE vec sub_equal_columns(vec x, vec addend)
{
    return look_up_both(tower_sbox, invert(x)) ^
           vec_barrier(addend ^ every_byte(TOWER_SBOX_CONSTANT));
}

WORKER stack_mark lone_set_key(struct aes_schedule *schedule, const uint8_t *key, size_t key_len)
{
    expand_key(schedule, key, key_len);
    return stack_mark_here();
}

INLINE block plain_round_key(const struct aes_schedule *schedule, size_t round)
{
    return vec_first_block(shuffle_from_tower(vec_broadcast(schedule->round_keys[round])));
}

INLINE void shuffle_encrypt(vec *x, size_t ways, const struct aes_schedule *schedule)
{
    UNROLL
    for (size_t i = 0; i < ways; i++)
        x[i] = shuffle_to_tower(x[i]) ^ vec_broadcast(schedule->round_keys[0]);
    for (size_t round = 1; round < schedule->rounds; round++) {
        UNROLL
        for (size_t i = 0; i < ways; i++)
            x[i] = tower_round(x[i], vec_broadcast(schedule->round_keys[round]));
    }
    vec last_key = shuffle_from_tower(vec_broadcast(schedule->round_keys[schedule->rounds]));
    UNROLL
    for (size_t i = 0; i < ways; i++)
        x[i] = tower_last_round(x[i], last_key);
}

/* Vec i of `len` bytes, which fill more than ways - 1 of them. */
INLINE vec load_way(const uint8_t *bytes, size_t i, size_t ways, size_t len)
{
    size_t at = i * VEC_BYTES;
    return VEC_BLOCKS == 1 || i + 1 < ways ? vec_load(bytes + at)
                                           : vec_load_partial(bytes + at, len - at);
}

/* Counters are kept with their bytes reversed, where a 32-bit addition steps them. */
INLINE vec step_counters(vec counters, vec steps)
{
    return (vec)((vec32)counters + (vec32)(steps & vec_repeat(UINT32_MAX, 0)));
}

INLINE void encrypt_ways(const struct aes_schedule *schedule, bool counting, vec counters,
                         size_t ways, const uint8_t *in, uint8_t *out, size_t len)
{
    vec x[SHUFFLE_WAYS];
    if (counting) {
        UNROLL
        for (size_t i = 0; i < ways; i++)
            x[i] = vec_reverse_bytes(step_counters(counters, vec_splat64(i * VEC_BLOCKS)));
    } else {
        UNROLL
        for (size_t i = 0; i < ways; i++)
            x[i] = load_way(in, i, ways, len);
    }
    shuffle_encrypt(x, ways, schedule);
    UNROLL
    for (size_t i = 0; i < ways; i++) {
        if (counting)
            x[i] ^= load_way(in, i, ways, len);
        if (VEC_BLOCKS == 1 || i + 1 < ways)
            vec_store(out + i * VEC_BYTES, x[i]);
        else
            vec_store_partial(out + i * VEC_BYTES, x[i], len - i * VEC_BYTES);
    }
}

/* CTR from block `skip` of the keystream, or ECB if there is no counter. */
WORKER stack_mark lone_encrypt(const struct aes_schedule *schedule, const uint8_t *counter,
                               size_t skip, const uint8_t *in, uint8_t *out, size_t blocks)
{
    vec first = counter ? vec_reverse_bytes(vec_broadcast(block_load(counter))) : (vec){0};
    vec counters = step_counters(first, vec_lane_numbers() + skip);
    for (size_t at = 0, len; at < blocks * AES_BLOCK_BYTES; at += len) {
        len = min_size(blocks * AES_BLOCK_BYTES - at, SHUFFLE_WAYS * VEC_BYTES);
        if (len <= VEC_BYTES)
            encrypt_ways(schedule, counter, counters, 1, in + at, out + at, len);
        else if (len <= 2 * VEC_BYTES)
            encrypt_ways(schedule, counter, counters, 2, in + at, out + at, len);
        else if (len <= 3 * VEC_BYTES)
            encrypt_ways(schedule, counter, counters, 3, in + at, out + at, len);
        else
            encrypt_ways(schedule, counter, counters, SHUFFLE_WAYS, in + at, out + at, len);
        counters = step_counters(counters, vec_splat64(SHUFFLE_WAYS * VEC_BLOCKS));
    }
    return stack_mark_here();
}

INLINE block encrypt_block(const void *schedule, block x)
{
    vec y = vec_broadcast(x);
    shuffle_encrypt(&y, 1, schedule);
    return vec_first_block(y);
}

WORKER stack_mark lone_chain(const struct aes_schedule *schedule, enum chain chain, uint8_t *iv,
                             const uint8_t *in, uint8_t *out, size_t count)
{
    run_chain(schedule, AES_BLOCK_BYTES, chain, iv, in, out, count);
    return stack_mark_here();
}
