/*
 * AES without AES instructions, at any vector width. Batches of blocks are bitsliced, in the
 * layouts that slices.h and sliced_rows.h explain. Work that cannot fill a batch goes to the lone_
 * functions.
 */
#include "block/aes/sliced_ctr.h"
#include "block/aes/sliced_modes.h"

_Static_assert(sizeof(struct sliced_keys) <= MAX_KEY_STATE_BYTES, "the state must fit its buffers");

static void set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    struct sliced_keys *keys = state;
    if (keys->are_sliced)
        forget_slices(keys);
    scrub(lone_set_key(&keys->lone, key, key_len, direction));
}

INLINE size_t batches_used(const struct job *job, size_t blocks)
{
    return min_size(batches_for(blocks * AES_BLOCK_BYTES) << has_side(job->mode), WORK_BATCHES);
}

/* `work` is above the workers' frames, and wiped apart, so a short call wipes only what it used. */
OUT_OF_LINE void work_in(struct slices *work, struct sliced_keys *keys, const struct job *job,
                         const uint8_t *in, uint8_t *out, size_t blocks)
{
    const struct plan plan = plan_for(blocks);
    stack_mark mark =
        plan.rows_end < plan.sliced_end && !keys->are_sliced ? slice_keys(keys) : UINTPTR_MAX;
    mark = stack_mark_deeper(mark, job->mode == MODE_CTR
                                       ? sliced_ctr(keys, job->counter, &plan, work, in, out)
                                       : sliced_mode(keys, job, &plan, work, in, out));
    wipe_batches(work, batches_used(job, blocks));
    scrub(mark);
}

/* A mode that brings a tile of its own makes short calls, and their frame leaves room for it. */
enum { SHORT_JOB_BATCHES = 1024 / SLICED_BYTES };

OUT_OF_LINE void run_short_job(struct sliced_keys *keys, const struct job *job, const uint8_t *in,
                               uint8_t *out, size_t blocks)
{
    struct slices work[SHORT_JOB_BATCHES];
    work_in(work, keys, job, in, out, blocks);
}

OUT_OF_LINE void run_long_job(struct sliced_keys *keys, const struct job *job, const uint8_t *in,
                              uint8_t *out, size_t blocks)
{
    struct slices work[WORK_BATCHES];
    work_in(work, keys, job, in, out, blocks);
}

INLINE void run_job(struct sliced_keys *keys, const struct job *job, const uint8_t *in,
                    uint8_t *out, size_t blocks)
{
    if (batches_used(job, blocks) <= SHORT_JOB_BATCHES)
        run_short_job(keys, job, in, out, blocks);
    else
        run_long_job(keys, job, in, out, blocks);
}

static void ctr32(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                  size_t blocks)
{
    struct sliced_keys *keys = state;
    if (blocks <= LONE_CALL_BLOCKS)
        scrub(lone_encrypt(&keys->lone, counter, 0, in, out, blocks));
    else
        run_job(keys, &(struct job){MODE_CTR, .counter = counter}, in, out, blocks);
}

static void ctr32_le(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                     size_t blocks)
{
    run_job(state, &(struct job){MODE_CTR_LE, .counter = counter}, in, out, blocks);
}

static void encrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    struct sliced_keys *keys = state;
    if (blocks <= LONE_CALL_BLOCKS)
        scrub(lone_encrypt(&keys->lone, NULL, 0, in, out, blocks));
    else
        run_job(keys, &(struct job){MODE_ECB, .inverse = false}, in, out, blocks);
}

static void decrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    struct sliced_keys *keys = state;
    if (blocks <= LONE_CALL_BLOCKS)
        scrub(lone_decrypt(&keys->lone, in, out, blocks));
    else
        run_job(keys, &(struct job){MODE_ECB, .inverse = true}, in, out, blocks);
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    struct sliced_keys *keys = state;
    scrub(lone_chain(&keys->lone, kind, iv, in, out, count));
}

static void cbc_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){MODE_CBC, .inverse = true, .iv = iv}, in, out, blocks);
}

static void cfb_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){MODE_CFB, .iv = iv}, in, out, blocks);
}

static void xts_encrypt(void *state, uint8_t tweak[16], const uint8_t *in, uint8_t *out,
                        size_t blocks)
{
    run_job(state, &(struct job){MODE_XTS, .iv = tweak}, in, out, blocks);
}

static void xts_decrypt(void *state, uint8_t tweak[16], const uint8_t *in, uint8_t *out,
                        size_t blocks)
{
    run_job(state, &(struct job){MODE_XTS, .inverse = true, .iv = tweak}, in, out, blocks);
}

static void ocb_encrypt(void *state, const struct ocb_masks *masks, struct ocb_run *run,
                        const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){MODE_OCB, .masks = masks, .run = run}, in, out, blocks);
}

static void ocb_decrypt(void *state, const struct ocb_masks *masks, struct ocb_run *run,
                        const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){MODE_OCB, .inverse = true, .masks = masks, .run = run}, in, out,
            blocks);
}

static void ocb_hash(void *state, const struct ocb_masks *masks, struct ocb_run *run,
                     const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){MODE_OCB_HASH, .masks = masks, .run = run}, in, out, blocks);
}

const struct block_ops KERNEL = {
    .block_bytes = AES_BLOCK_BYTES,
    .batch_bytes = SLICED_BYTES,
    .key_state_bytes = sizeof(struct sliced_keys),
    .set_key = set_key,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .chain = chain,
    .ctr32 = ctr32,
    .ctr32_le = ctr32_le,
    .cbc_decrypt = cbc_decrypt,
    .cfb_decrypt = cfb_decrypt,
    .xts_encrypt = xts_encrypt,
    .xts_decrypt = xts_decrypt,
    .ocb = {[OCB_ENCRYPT] = ocb_encrypt, [OCB_DECRYPT] = ocb_decrypt, [OCB_HASH] = ocb_hash},
};
