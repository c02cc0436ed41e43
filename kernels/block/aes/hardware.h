/* AES on the CPU's instructions: the parts that the plain kernel and the fused GCM kernel share. */
#pragma once

#include "block/aes/vector_schedule.h"
#include "vec/aes_instructions.h"

/* An instruction takes four cycles and two start in each, so eight chains keep the units busy. */
enum { AES_WAYS = 8 };

INLINE vec to_key_basis(vec x)
{
    return x;
}

/* ShiftRows changes nothing when the columns are equal. */
INLINE vec sub_equal_columns(vec x, vec addend)
{
    return vec_aesenclast(x, addend);
}

/*
 * The cipher on `ways` vectors comes in parts, so that other work can go between the rounds.
 * aes_two_rounds() comes first. Whatever the key's length, aes_early_rounds() then leaves
 * AES_COMMON_ROUNDS calls of aes_round() to make, then aes_penultimate() and vec_aes_last(), so
 * their keys are counted back from the last. Data to be XORed with the result joins the last key,
 * so as not to wait for the rounds.
 */
enum { AES_COMMON_ROUNDS = 6, AES_COMMON_KEYS = AES_COMMON_ROUNDS + 2 };

struct aes_keys {
    const struct aes_schedule *schedule;
    const block *common;
    vec held[AES_COMMON_KEYS]; /* Used where there are registers to spare. */
};

INLINE struct aes_keys aes_keys_of(const struct aes_schedule *schedule)
{
    struct aes_keys keys;
    keys.schedule = schedule;
    keys.common = schedule->round_keys + schedule->rounds + 1 - AES_COMMON_KEYS;
    UNROLL
    for (size_t i = 0; i < AES_COMMON_KEYS; i++)
        keys.held[i] = vec_broadcast(keys.common[i]);
    return keys;
}

/* Between stretches of code that compete for registers. gcc would keep the keys on the stack. */
INLINE void reload_keys(struct aes_keys *keys)
{
    memory_barrier(keys->schedule);
    *keys = aes_keys_of(keys->schedule);
}

INLINE vec common_key(const struct aes_keys *keys, size_t i)
{
    return VEC_REGISTERS >= 32 ? keys->held[i] : vec_broadcast(keys->common[i]);
}

INLINE void aes_round(vec *x, size_t ways, vec key, enum direction direction)
{
    UNROLL
    for (size_t i = 0; i < ways; i++)
        x[i] = vec_pin(vec_aes_middle(x[i], key, direction));
}

INLINE vec first_key(const struct aes_keys *keys)
{
    return vec_broadcast(keys->schedule->round_keys[0]);
}

/* x has been XORed with first_key(). */
INLINE void aes_two_rounds(vec *x, size_t ways, const struct aes_keys *keys,
                           enum direction direction)
{
    UNROLL
    for (size_t i = 0; i < ways; i++)
        x[i] = vec_aes_first(x[i], direction);
    aes_round(x, ways, vec_broadcast(keys->schedule->round_keys[1]), direction);
    aes_round(x, ways, vec_broadcast(keys->schedule->round_keys[2]), direction);
}

INLINE void aes_early_rounds(vec *x, size_t ways, const struct aes_keys *keys,
                             enum direction direction)
{
    const block *early = keys->schedule->round_keys;
    if (keys->schedule->rounds > 10) {
        aes_round(x, ways, vec_broadcast(early[3]), direction);
        aes_round(x, ways, vec_broadcast(early[4]), direction);
        if (keys->schedule->rounds > 12) {
            aes_round(x, ways, vec_broadcast(early[5]), direction);
            aes_round(x, ways, vec_broadcast(early[6]), direction);
        }
    }
}

INLINE void aes_penultimate(vec *x, size_t ways, const struct aes_keys *keys,
                            enum direction direction)
{
    vec key = common_key(keys, AES_COMMON_ROUNDS);
    UNROLL
    for (size_t i = 0; i < ways; i++)
        x[i] = vec_pin(vec_aes_penultimate(x[i], key, direction));
}

INLINE vec last_key(const struct aes_keys *keys)
{
    return common_key(keys, AES_COMMON_ROUNDS + 1);
}

/* Those between the first two and the last. */
INLINE void aes_inner_rounds(vec *x, size_t ways, const struct aes_keys *keys,
                             enum direction direction)
{
    aes_early_rounds(x, ways, keys, direction);
    UNROLL
    for (size_t round = 0; round < AES_COMMON_ROUNDS; round++)
        aes_round(x, ways, common_key(keys, round), direction);
    aes_penultimate(x, ways, keys, direction);
}

INLINE void aes_all_but_last(vec *x, size_t ways, const struct aes_keys *keys,
                             enum direction direction)
{
    aes_two_rounds(x, ways, keys, direction);
    aes_inner_rounds(x, ways, keys, direction);
}

/* The same for an x that has been through vec_aes_first(). */
INLINE void aes_after_first(vec *x, size_t ways, const struct aes_keys *keys,
                            enum direction direction)
{
    aes_round(x, ways, vec_broadcast(keys->schedule->round_keys[1]), direction);
    aes_round(x, ways, vec_broadcast(keys->schedule->round_keys[2]), direction);
    aes_inner_rounds(x, ways, keys, direction);
}

INLINE vec aes_encrypt_vec(vec x, const struct aes_keys *keys)
{
    x ^= first_key(keys);
    aes_all_but_last(&x, 1, keys, FORWARD);
    return vec_aes_last(x, last_key(keys), FORWARD);
}

/*
 * Counter blocks, one to a lane, already XORed with a first round key. Only their last words
 * differ, so those of three vectors are stepped, byte-swapped and XORed as one, and a single
 * shuffle makes each block. Adding to the last byte in place would be cheaper still, but needs a
 * branch on the counter, which GCM derives from the key when the IV is not 12 bytes long.
 */
enum { COUNTERS_AT_ONCE = 3 };

struct counters {
    vec counts;   /* In each lane: the next three counts, last first, and a zero. */
    vec prefix;   /* Starts with words 0 and 1 of every block. */
    vec whitener; /* Word 2 of every block, then three times word 3 of the key. */
};

/* The big-endian last word of each lane, as a number, in its first three words. */
INLINE vec32 three_counts(vec counter)
{
#ifdef VEC_HAS_BYTE_SHUFFLE
    return (vec32)vec_shuffle8(counter, vec_repeat(0x0c0d0e0f0c0d0e0f, 0x808080800c0d0e0f));
#else
    return (vec32)(vec_shuffle32(vec_reverse_bytes(counter), 0, 0, 0, 0) &
                   vec_repeat(UINT64_MAX, UINT32_MAX));
#endif
}

INLINE vec32 lane_offsets(void)
{
    return (vec32)(vec_lane_numbers() | vec_lane_numbers() << 32);
}

/* The first block will be counter + skip. */
INLINE struct counters counters_from(block counter, uint32_t skip, vec key)
{
    const vec start = vec_broadcast(counter), word_2 = vec_repeat(0, UINT32_MAX);
    const uint64_t stride = VEC_BLOCKS;
    vec32 offsets = lane_offsets() + (vec32)vec_repeat(2 * stride | stride << 32, 0) + skip;
    return (struct counters){
        .counts =
            (vec)(three_counts(start) + (offsets & (vec32)vec_repeat(UINT64_MAX, UINT32_MAX))),
        .prefix = start ^ key,
        .whitener = vec_barrier(vec_shuffle32(key ^ (start & word_2), 2, 3, 3, 3)),
    };
}

INLINE void skip_counters(struct counters *counters, uint64_t blocks)
{
    vec step = vec_repeat(blocks | blocks << 32, blocks);
    /* The barrier stops the compiler from keeping a running count for each group. */
    counters->counts = vec_barrier((vec)((vec32)counters->counts + (vec32)step));
}

INLINE void take_counters(vec *x, size_t ways, struct counters *counters)
{
    struct counters next = *counters;
    UNROLL
    for (size_t first = 0; first < ways; first += COUNTERS_AT_ONCE) {
        size_t taken = min_size(COUNTERS_AT_ONCE, ways - first);
        vec ends = vec_reverse_bytes(next.counts) ^ counters->whitener;
        UNROLL
        for (size_t i = 0; i < taken; i++)
            x[first + i] = vec_join32(counters->prefix, ends, 1 + i);
        skip_counters(&next, taken * VEC_BLOCKS);
    }
    counters->counts = next.counts;
}
