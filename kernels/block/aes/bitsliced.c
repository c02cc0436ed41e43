/*
 * AES without AES instructions, at any vector width. Batches of blocks are bitsliced, in the
 * layouts that slices.h and sliced_rows.h explain. Work that cannot fill a batch goes to the lone_
 * functions.
 */
#include "block/aes/sliced_ctr.h"

_Static_assert(sizeof(struct sliced_keys) <= MAX_KEY_STATE_BYTES, "the state must fit its buffers");

static void set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    (void)direction;
    struct sliced_keys *keys = state;
    keys->are_sliced = false;
    scrub(lone_set_key(&keys->schedule, key, key_len));
}

/* Slices the round keys, if this many blocks are the first to need them. */
INLINE stack_mark complete_keys(struct sliced_keys *keys, size_t blocks)
{
    if (LIKELY(keys->are_sliced) || (USES_ROWS && blocks_by_rows(blocks) == blocks))
        return UINTPTR_MAX;
    return slice_keys(keys);
}

INLINE stack_mark encrypt_sliced(const struct sliced_keys *keys, const uint8_t *counter,
                                 const uint8_t *in, uint8_t *out, size_t blocks)
{
    if (!counter)
        return sliced_ecb_or_cbc(keys, false, NULL, in, out, blocks);
    size_t bulk = USES_ROWS ? blocks_by_rows(blocks) : blocks;
    size_t rest = blocks - bulk, at = bulk * AES_BLOCK_BYTES;
    stack_mark mark = bulk > 0 ? sliced_ctr(keys, counter, in, out, bulk) : UINTPTR_MAX;
    if (rest > 0)
        mark = stack_mark_deeper(mark, short_ctr(keys, counter, bulk, in + at, out + at, rest));
    return mark;
}

/* CTR, or ECB if there is no counter. */
static void encrypt(void *state, const uint8_t *counter, const uint8_t *in, uint8_t *out,
                    size_t blocks)
{
    struct sliced_keys *keys = state;
    size_t tail = blocks % SLICED_BLOCKS;
    size_t lone = blocks <= LONE_CALL_BLOCKS ? blocks : tail <= LONE_TAIL_BLOCKS ? tail : 0;
    size_t sliced = blocks - lone, at = sliced * AES_BLOCK_BYTES;
    stack_mark mark = UINTPTR_MAX;
    if (sliced > 0) {
        mark = complete_keys(keys, sliced);
        mark = stack_mark_deeper(mark, encrypt_sliced(keys, counter, in, out, sliced));
    }
    if (lone > 0)
        mark = stack_mark_deeper(
            mark, lone_encrypt(&keys->schedule, counter, sliced, in + at, out + at, lone));
    scrub(mark);
}

static void ecb_encrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    encrypt(state, NULL, in, out, blocks);
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    struct sliced_keys *keys = state;
    scrub(lone_chain(&keys->schedule, kind, iv, in, out, count));
}

/* CBC, or ECB if there is no IV. */
static void decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    stack_mark mark = complete_keys(state, blocks);
    scrub(stack_mark_deeper(mark, sliced_ecb_or_cbc(state, true, iv, in, out, blocks)));
}

static void ecb_decrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    decrypt(state, NULL, in, out, blocks);
}

const struct block_ops KERNEL = {
    .block_bytes = AES_BLOCK_BYTES,
    .batch_bytes = SLICED_BYTES,
    .key_state_bytes = sizeof(struct sliced_keys),
    .set_key = set_key,
    .encrypt = ecb_encrypt,
    .decrypt = ecb_decrypt,
    .chain = chain,
    .ctr32 = encrypt,
    .cbc_decrypt = decrypt,
};
