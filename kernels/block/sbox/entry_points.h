/* The entry points of a kernel, which sliced_part.h includes at the end of its outermost part. */
#pragma once

static void set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    scrub(set_keys(state, key, key_len, direction));
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    scrub(pass_on_chain(state, kind, iv, in, out, count));
}

static void run_job(const void *state, const struct job *job, size_t blocks)
{
    scrub(run(state, job, 0, blocks));
}

static void ecb(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){WORK_ECB, .in = in, .out = out}, blocks);
}

static void ctr32(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                  size_t blocks)
{
    run_job(state, &(struct job){WORK_CTR, .counter = counter, .in = in, .out = out}, blocks);
}

static void cbc_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){WORK_CBC, .iv = iv, .in = in, .out = out}, blocks);
}

static void cfb_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    run_job(state, &(struct job){WORK_CFB, .iv = iv, .in = in, .out = out}, blocks);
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
