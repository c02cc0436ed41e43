/*
 * The sliced part of a kernel, with its entry points. A cipher includes this and defines
 * encrypt_batch(). The build names the lone part as LONE.
 */
#pragma once

#include "block/sbox/lone.h"
#include "block/sbox/pieces.h"

extern const struct lone_ops LONE;

/* Up to this many blocks take less time one by one than in a batch. */
enum { LONE_BLOCKS = PLANES == 1 ? 2 : 4 };

struct keys {
    struct schedule schedule;
    _Alignas(CACHE_LINE) key_byte spread[SCHEDULE_BYTES];
};

_Static_assert(sizeof(struct keys) <= MAX_KEY_STATE_BYTES, "the state must fit its buffers");

/* If the batch is at most `half_full`, the second half of its blocks may come out as anything. */
INLINE void encrypt_batch(slice x[SLICES], const key_byte *key, size_t rounds, bool half_full);

/* What a job carries from piece to piece. */
struct progress {
    const uint8_t *in;
    uint8_t *out;
    piece carried; /* The counter of block 0, or the last piece of the input. */
};

/* Returns the block before each of the input's, which moves the job on. */
INLINE piece previous_blocks(struct progress *progress, piece in)
{
    const piece previous = piece_previous(progress->carried, in);
    progress->carried = in;
    return previous;
}

/* What the cipher takes for the `len` bytes at `at`. */
INLINE piece take_in(struct progress *progress, enum work work, size_t at, size_t len)
{
    if (work == WORK_CTR)
        return piece_of_counters(progress->carried, at / LANE_BYTES);
    const piece in = piece_load(progress->in + at, len);
    return work == WORK_CFB ? previous_blocks(progress, in) : in;
}

/* Finishes those bytes with what the cipher gave. */
INLINE void give_out(struct progress *progress, enum work work, size_t at, size_t len, piece x)
{
    if (work != WORK_ECB) {
        const piece in = piece_load(progress->in + at, len);
        x = piece_xor(x, work == WORK_CBC ? previous_blocks(progress, in) : in);
    }
    piece_store(progress->out + at, x, len);
}

INLINE void fill(slice batch[SLICES], struct progress *progress, enum work work, size_t at,
                 size_t len)
{
    size_t i = 0;
#pragma GCC unroll 4
    for (; i < len / PIECE_BYTES; i++)
        put_piece(batch, i, take_in(progress, work, at + i * PIECE_BYTES, PIECE_BYTES));
    if (len % PIECE_BYTES > 0) {
        put_piece(batch, i, take_in(progress, work, at + i * PIECE_BYTES, len % PIECE_BYTES));
        i++;
    }
    for (; i < PIECES; i++)
        put_piece(batch, i, (piece){0});
}

INLINE void drain(const slice batch[SLICES], struct progress *progress, enum work work, size_t at,
                  size_t len)
{
    size_t i = 0;
#pragma GCC unroll 4
    for (; i < len / PIECE_BYTES; i++)
        give_out(progress, work, at + i * PIECE_BYTES, PIECE_BYTES, get_piece(batch, i));
    if (len % PIECE_BYTES > 0)
        give_out(progress, work, at + i * PIECE_BYTES, len % PIECE_BYTES, get_piece(batch, i));
}

/* The cipher is inlined once, and each kind of work has its own loops around it. */
WORKER stack_mark run_batches(const struct keys *keys, const struct job *job, size_t blocks)
{
    const enum work work = job->work;
    const size_t total = blocks * LANE_BYTES;
    struct progress progress = {.in = job->in, .out = job->out};
    if (work == WORK_CTR) {
        progress.carried = piece_ending_with(job->counter);
    } else if (work != WORK_ECB) {
        progress.carried = piece_ending_with(job->iv);
        block_store(job->iv, block_load(job->in + total - LANE_BYTES));
    }

    for (size_t at = 0; at < total; at += BATCH_BYTES) {
        const size_t len = min_size(total - at, BATCH_BYTES) / LANE_BYTES * LANE_BYTES;
        slice batch[SLICES];
        if (work == WORK_CTR)
            fill(batch, &progress, WORK_CTR, at, len);
        else if (work == WORK_CFB)
            fill(batch, &progress, WORK_CFB, at, len);
        else
            fill(batch, &progress, WORK_ECB, at, len);

        transpose(batch);
        encrypt_batch(batch, keys->spread, keys->schedule.rounds, len <= BATCH_BYTES / 2);
        transpose(batch);

        if (work == WORK_ECB)
            drain(batch, &progress, WORK_ECB, at, len);
        else if (work == WORK_CBC)
            drain(batch, &progress, WORK_CBC, at, len);
        else
            drain(batch, &progress, WORK_CTR, at, len);
    }
    return stack_mark_here();
}

static void run(const struct keys *keys, const struct job *job, size_t blocks)
{
    const size_t tail = blocks % BATCH_BLOCKS,
                 sliced = tail <= LONE_BLOCKS ? blocks - tail : blocks;
    stack_mark mark = sliced > 0 ? run_batches(keys, job, sliced) : UINTPTR_MAX;
    if (sliced < blocks)
        mark = stack_mark_deeper(mark, LONE.run(&keys->schedule, job, sliced, blocks));
    scrub(mark);
}

static void ecb(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run(state, &(struct job){WORK_ECB, .in = in, .out = out}, blocks);
}

static void ctr32(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                  size_t blocks)
{
    run(state, &(struct job){WORK_CTR, .counter = counter, .in = in, .out = out}, blocks);
}

static void cbc_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run(state, &(struct job){WORK_CBC, .iv = iv, .in = in, .out = out}, blocks);
}

static void cfb_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run(state, &(struct job){WORK_CFB, .iv = iv, .in = in, .out = out}, blocks);
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    const struct keys *keys = state;
    scrub(LONE.chain(&keys->schedule, kind, iv, in, out, count));
}

WORKER stack_mark spread_keys(struct keys *keys)
{
    for (size_t at = 0; at < SCHEDULE_BYTES; at += LANE_BYTES)
        spread_key_bytes(keys->spread + at, keys->schedule.for_sliced + at);
    return stack_mark_here();
}

static void set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    struct keys *keys = state;
    const stack_mark mark = LONE.set_key(&keys->schedule, key, key_len, direction);
    scrub(stack_mark_deeper(mark, spread_keys(keys)));
}

const struct block_ops KERNEL = {
    .block_bytes = LANE_BYTES,
    .batch_bytes = BATCH_BYTES,
    .key_state_bytes = sizeof(struct keys),
    .set_key = set_key,
    .encrypt = ecb,
    .decrypt = ecb,
    .chain = chain,
    .ctr32 = ctr32,
    .cbc_decrypt = cbc_decrypt,
    .cfb_decrypt = cfb_decrypt,
};
