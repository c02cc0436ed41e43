/*
 * AES without AES instructions, at any vector width. Batches of blocks are bitsliced, in the
 * layouts that slices.h and sliced_rows.h explain. Work that cannot fill a batch goes to the lone_
 * functions.
 */
#include "block/aes/sliced_ctr.h"

_Static_assert(sizeof(struct sliced_keys) <= AES_MAX_KEY_STATE, "the state must fit its buffers");

static void set_key(void *state, const uint8_t *key, size_t key_len)
{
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

static void cbc_encrypt(void *state, uint8_t chain[16], const uint8_t *in, uint8_t *out,
                        size_t blocks)
{
    struct sliced_keys *keys = state;
    scrub(lone_cbc_encrypt(&keys->schedule, chain, in, out, blocks));
}

/* CBC, or ECB if there is no chain. */
static void decrypt(void *state, uint8_t *chain, const uint8_t *in, uint8_t *out, size_t blocks)
{
    stack_mark mark = complete_keys(state, blocks);
    scrub(stack_mark_deeper(mark, sliced_ecb_or_cbc(state, true, chain, in, out, blocks)));
}

static void ecb_decrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    decrypt(state, NULL, in, out, blocks);
}

const struct aes_ops KERNEL = {
    .key_state_bytes = sizeof(struct sliced_keys),
    .batch_bytes = SLICED_BYTES,
    .set_encrypt_key = set_key,
    .set_decrypt_key = set_key,
    .ctr32 = encrypt,
    .ecb_encrypt = ecb_encrypt,
    .ecb_decrypt = ecb_decrypt,
    .cbc_encrypt = cbc_encrypt,
    .cbc_decrypt = decrypt,
};
