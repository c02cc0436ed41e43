/* Triple-DES's key schedule, and one block at a time. Compiled once for each instruction set. */
#include "block/des/lone.h"

#include "block/chain.h"

#if VEC_BYTES > 8
#include "block/des/round_lanes.h"
#else
#include "block/des/round_words.h"
#endif

INLINE block run_block(const struct des_keys *keys, enum direction direction, block x)
{
    const ptrdiff_t step = direction == FORWARD ? 1 : -1;
    ptrdiff_t round = direction == FORWARD ? 0 : DES_PASSES * DES_ROUNDS - 1;

    struct halves halves = split_block(x);
    for (size_t pass = 0; pass < DES_PASSES; pass++) {
        for (size_t i = 0; i < DES_ROUNDS; i += 2, round += 2 * step) {
            halves.left = add_round(halves.left, halves.right, keys, round);
            halves.right = add_round(halves.right, halves.left, keys, round + step);
        }
        halves = (struct halves){halves.right, halves.left};
    }
    return join_halves(halves);
}

INLINE block encrypt_block(const void *keys, block x)
{
    return run_block(keys, FORWARD, x);
}

WORKER stack_mark chain_worker(const struct des_keys *keys, enum chain kind, uint8_t *iv,
                               const uint8_t *in, uint8_t *out, size_t count)
{
    run_chain(keys, DES_BLOCK_BYTES, kind, iv, in, out, count);
    return stack_mark_here();
}

WORKER stack_mark job_worker(const struct des_keys *keys, enum des_job job, uint8_t *iv,
                             const uint8_t *in, uint8_t *out, size_t blocks)
{
    const block zero = {0};
    block previous = is_chained(job) ? block_load_partial(iv, DES_BLOCK_BYTES) : zero;
    for (size_t at = 0; at < blocks * DES_BLOCK_BYTES; at += DES_BLOCK_BYTES) {
        const block x = block_load_partial(in + at, DES_BLOCK_BYTES);
        const block result = run_block(keys, direction_of(job), job == CFB_DECRYPT ? previous : x);
        const block added = job == CFB_DECRYPT ? x : job == CBC_DECRYPT ? previous : zero;
        block_store_partial(out + at, result ^ added, DES_BLOCK_BYTES);
        previous = x;
    }
    if (is_chained(job))
        block_store_partial(iv, previous, DES_BLOCK_BYTES);
    return stack_mark_here();
}

static void set_key(struct des_keys *keys, const uint8_t *key, size_t key_len)
{
    scrub(expand_key(keys, key, key_len));
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    scrub(chain_worker(state, kind, iv, in, out, count));
}

static void run(const struct des_keys *keys, enum des_job job, uint8_t *iv, const uint8_t *in,
                uint8_t *out, size_t blocks)
{
    scrub(job_worker(keys, job, iv, in, out, blocks));
}

const struct des_lone_ops KERNEL = {
    .most_blocks = MOST_LONE_BLOCKS,
    .set_key = set_key,
    .run = run,
    .chain = chain,
};
