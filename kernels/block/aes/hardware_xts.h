/* AES instructions on XTS. */
#pragma once

#include "block/aes/hardware_pieces.h"
#include "block/vector_tweaks.h"

/* Registers cannot hold these beside a batch. */
struct batch_tweaks {
    vec next[AES_WAYS];
    vec last_keys[AES_WAYS]; /* With the tweaks of the batch in hand. */
};

/*
 * Moves one way's tweak on by a batch. With a single lane it is cheaper to double the way before,
 * which `latest` holds, and whose top words can be doubled apart from it.
 */
INLINE void step_way(struct batch_tweaks *tweaks, size_t way, vec last, vec *latest, vec32 *tops)
{
    const vec tweak = tweaks->next[way];
    tweaks->last_keys[way] = tweak ^ last;
    if (VEC_BLOCKS == 1) {
        *latest = double_tweak(*latest, *tops);
        *tops = (vec32)vec_barrier((vec)(*tops + *tops));
    }
    tweaks->next[way] = VEC_BLOCKS == 1 ? *latest : times_x_to(tweak, BATCH_BLOCKS);
    memory_barrier(tweaks);
}

/* The next batch's tweaks are made between the rounds, one way after each. */
INLINE void xts_batch(struct cursor *at, struct batch_tweaks *tweaks, enum direction direction)
{
    _Static_assert(AES_COMMON_ROUNDS + 2 == AES_WAYS, "there is a round for each way");
    const struct aes_keys *keys = &at->keys;
    vec x[AES_WAYS], latest = tweaks->next[AES_WAYS - 1];
    vec32 tops = top_words(latest);
    UNROLL
    for (size_t i = 0; i < AES_WAYS; i++)
        x[i] = vec_xor3(first_key(keys), tweaks->next[i], vec_load(at->in + i * VEC_BYTES));
    memory_barrier(tweaks);
    aes_two_rounds(x, AES_WAYS, keys, direction);
    const vec last = last_key(keys);
    step_way(tweaks, 0, last, &latest, &tops);
    aes_early_rounds(x, AES_WAYS, keys, direction);
    UNROLL
    for (size_t round = 0; round < AES_COMMON_ROUNDS; round++) {
        aes_round(x, AES_WAYS, common_key(keys, round), direction);
        step_way(tweaks, 1 + round, last, &latest, &tops);
    }
    aes_penultimate(x, AES_WAYS, keys, direction);
    step_way(tweaks, AES_WAYS - 1, last, &latest, &tops);
    UNROLL
    for (size_t i = 0; i < AES_WAYS; i++)
        vec_store(at->out + i * VEC_BYTES, vec_aes_last(x[i], tweaks->last_keys[i], direction));
    advance(at, AES_WAYS, VEC_BYTES);
}

INLINE void xts_batches(enum direction direction, const struct aes_schedule *schedule,
                        uint8_t *tweak, const uint8_t *in, uint8_t *out, size_t batches)
{
    struct batch_tweaks tweaks;
    tweaks.next[0] = load_tweaks(tweak);
    UNROLL
    for (unsigned i = 1; i < AES_WAYS; i++)
        tweaks.next[i] = VEC_BLOCKS == 1 ? times_x_to(tweaks.next[i - 1], 1)
                                         : times_x_to(tweaks.next[0], i * VEC_BLOCKS);
    memory_barrier(&tweaks);
    struct cursor at = cursor_at(schedule, in, out);
    do
        xts_batch(&at, &tweaks, direction);
    while (--batches > 0);
    block_store(tweak, vec_first_block(tweaks.next[0]));
}

/* Returns the tweaks that follow whole vectors. */
INLINE vec xts_vectors(enum direction direction, struct cursor *at, vec tweak, size_t ways,
                       size_t piece)
{
    vec x[AES_WAYS / 2], tweaks[AES_WAYS / 2];
    UNROLL
    for (size_t i = 0; i < ways; i++, tweak = times_x_to(tweak, VEC_BLOCKS)) {
        tweaks[i] = tweak;
        x[i] =
            vec_barrier(tweak ^ first_key(&at->keys)) ^ load_piece(at->in + i * VEC_BYTES, piece);
    }
    aes_all_but_last(x, ways, &at->keys, direction);
    const vec last = last_key(&at->keys);
    UNROLL
    for (size_t i = 0; i < ways; i++)
        store_piece(at->out + i * VEC_BYTES, vec_aes_last(x[i], last ^ tweaks[i], direction),
                    piece);
    advance(at, ways, piece);
    return tweak;
}

/* Less than a batch. */
INLINE void xts_rest(enum direction direction, const struct aes_schedule *schedule, uint8_t *tweak,
                     const uint8_t *in, uint8_t *out, size_t blocks)
{
    struct cursor at = cursor_at(schedule, in, out);
    vec tweaks = load_tweaks(tweak);
    if (blocks & 4 * VEC_BLOCKS)
        tweaks = xts_vectors(direction, &at, tweaks, 4, VEC_BYTES);
    if (blocks & 2 * VEC_BLOCKS)
        tweaks = xts_vectors(direction, &at, tweaks, 2, VEC_BYTES);
    if (blocks & VEC_BLOCKS)
        tweaks = xts_vectors(direction, &at, tweaks, 1, VEC_BYTES);
    block_store(tweak, vec_block_at(tweaks, blocks % VEC_BLOCKS));
    if (blocks % VEC_BLOCKS)
        xts_vectors(direction, &at, tweaks, 1, ragged_bytes(blocks));
}

/* The batches have their own worker, so that a short call has no frame to wipe. */
WORKER stack_mark xts_batches_worker(const struct aes_schedule *schedule, uint8_t *tweak,
                                     const uint8_t *in, uint8_t *out, size_t batches,
                                     enum direction direction)
{
    if (direction == FORWARD)
        xts_batches(FORWARD, schedule, tweak, in, out, batches);
    else
        xts_batches(INVERSE, schedule, tweak, in, out, batches);
    return stack_mark_here();
}

WORKER stack_mark xts_rest_worker(const struct aes_schedule *schedule, uint8_t *tweak,
                                  const uint8_t *in, uint8_t *out, size_t blocks,
                                  enum direction direction)
{
    if (direction == FORWARD)
        xts_rest(FORWARD, schedule, tweak, in, out, blocks);
    else
        xts_rest(INVERSE, schedule, tweak, in, out, blocks);
    return stack_mark_here();
}

OUT_OF_LINE void long_xts(const struct aes_schedule *schedule, uint8_t *tweak, const uint8_t *in,
                          uint8_t *out, size_t blocks, enum direction direction)
{
    const size_t rest = blocks % BATCH_BLOCKS, done = (blocks - rest) * AES_BLOCK_BYTES;
    stack_mark mark =
        xts_batches_worker(schedule, tweak, in, out, blocks / BATCH_BLOCKS, direction);
    if (rest > 0)
        mark = stack_mark_deeper(
            mark, xts_rest_worker(schedule, tweak, in + done, out + done, rest, direction));
    scrub(mark);
}

INLINE void crypt_xts(const struct aes_schedule *schedule, uint8_t *tweak, const uint8_t *in,
                      uint8_t *out, size_t blocks, enum direction direction)
{
    if (blocks >= BATCH_BLOCKS)
        long_xts(schedule, tweak, in, out, blocks, direction);
    else
        scrub(xts_rest_worker(schedule, tweak, in, out, blocks, direction));
}
