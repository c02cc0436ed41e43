/*
 * A Triple-DES kernel, at any vector width. Independent blocks go in bitsliced batches. Chains, and
 * work that is too little for a batch, go to LONE, one of the builds of lone.c.
 */
#include "block/des/lone.h"
#include "block/des/sliced_rounds.h"

_Static_assert(sizeof(struct des_keys) <= MAX_KEY_STATE_BYTES, "the state must fit its buffers");

extern const struct des_lone_ops LONE;

/* to = from, or with `add`, to ^= from. The barriers keep these from becoming calls to memcpy(). */
INLINE void move_blocks(uint8_t *to, const uint8_t *from, size_t len, bool add)
{
    size_t at = 0;
#pragma GCC unroll 4
    for (; at + VEC_BYTES <= len; at += VEC_BYTES)
        vec_store(to + at, vec_barrier(vec_load(from + at)) ^ (add ? vec_load(to + at) : (vec){0}));
    for (; at < len; at += DES_BLOCK_BYTES)
        store_le64(to + at, value_barrier(load_le64(from + at)) ^ (add ? load_le64(to + at) : 0));
}

/* The same, from the block before each of `in`. `iv` is that block, before and after. */
INLINE void move_previous_blocks(uint8_t *to, uint8_t *iv, const uint8_t *in, size_t len, bool add)
{
    const size_t last = len - DES_BLOCK_BYTES;
    move_blocks(to, iv, DES_BLOCK_BYTES, add);
    move_blocks(to + DES_BLOCK_BYTES, in, last, add);
    move_blocks(iv, in + last, DES_BLOCK_BYTES, false);
}

/* A batch reads all of its input before it writes any output, so the two may overlap. */
WORKER stack_mark run_batches(const struct des_keys *keys, enum des_job job, uint8_t *iv,
                              const uint8_t *in, uint8_t *out, size_t total)
{
    vec batch[SLICES];
    uint8_t *bytes = (uint8_t *)batch;
    for (size_t at = 0; at < total; at += BATCH_BYTES) {
        const size_t len = min_size(total - at, BATCH_BYTES);
        for (size_t unused = len / VEC_BYTES; unused < SLICES; unused++)
            batch[unused] = vec_barrier((vec){0});
        if (job == CFB_DECRYPT)
            move_previous_blocks(bytes, iv, in + at, len, false);
        else
            move_blocks(bytes, in + at, len, false);

        run_batch(batch, keys, direction_of(job));

        if (job == CBC_DECRYPT)
            move_previous_blocks(bytes, iv, in + at, len, true);
        else if (job == CFB_DECRYPT)
            move_blocks(bytes, in + at, len, true);
        move_blocks(out + at, bytes, len, false);
    }
    return stack_mark_here();
}

OUT_OF_LINE void run_job(const struct des_keys *keys, enum des_job job, uint8_t *iv,
                         const uint8_t *in, uint8_t *out, size_t blocks)
{
    const size_t tail = blocks % BATCH_BLOCKS, lone = tail <= LONE.most_blocks ? tail : 0;
    const size_t sliced_bytes = (blocks - lone) * DES_BLOCK_BYTES;
    if (sliced_bytes > 0)
        scrub(run_batches(keys, job, iv, in, out, sliced_bytes));
    if (lone > 0)
        LONE.run(keys, job, iv, in + sliced_bytes, out + sliced_bytes, lone);
}

static void set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    (void)direction; /* Decryption takes the same keys backward. */
    LONE.set_key(state, key, key_len);
}

static void encrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, ECB_ENCRYPT, NULL, in, out, blocks);
}

static void decrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, ECB_DECRYPT, NULL, in, out, blocks);
}

static void cbc_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, CBC_DECRYPT, iv, in, out, blocks);
}

static void cfb_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, CFB_DECRYPT, iv, in, out, blocks);
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    LONE.chain(state, kind, iv, in, out, count);
}

const struct block_ops KERNEL = {
    .block_bytes = DES_BLOCK_BYTES,
    .batch_bytes = BATCH_BYTES,
    .key_state_bytes = sizeof(struct des_keys),
    .set_key = set_key,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .chain = chain,
    .cbc_decrypt = cbc_decrypt,
    .cfb_decrypt = cfb_decrypt,
};
