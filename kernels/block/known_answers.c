#include "block/known_answers.h"

#include "block/parallel.h"

/* Each operation works on the last one's output, so a fault in any of them reaches the sum. */
uint64_t block_checksum(const struct block_ops *ops, size_t key_len, size_t blocks,
                        struct scratch *scratch)
{
    _Static_assert(sizeof scratch->state >= MAX_KEY_STATE_BYTES, "any key state must fit");
    const size_t len = blocks * ops->block_bytes;
    if (ops->key_state_bytes > MAX_KEY_STATE_BYTES || ops->batch_bytes > MAX_BATCH_BYTES ||
        len > sizeof scratch->data)
        return 0;

    uint8_t *state = scratch->state, *data = scratch->data;
    uint8_t key[MAX_KEY_BYTES + MAX_BLOCK_BYTES], *iv = key + MAX_KEY_BYTES;
    known_input(data, len);
    known_input(key, sizeof key);

    ops->set_key(state, key, key_len, FORWARD);
    if (ops->block_bytes == LANE_BYTES) {
        block_ctr32(ops, state, iv, data, data, blocks);
        block_ctr32(ops, state, iv, data, data, 1);
    }
    if (ops->ctr32_le) { /* The fallback undoes it, so the sum is the same without it. */
        ops->ctr32_le(state, iv, data, data, blocks);
        generic_ctr32_le(ops, state, iv, data, data, blocks);
    }
    ops->encrypt(state, data, data, blocks);
    ops->encrypt(state, data, data, 1);
    block_unchain(ops, state, CHAIN_CFB, iv, data, data, blocks);
    for (enum chain chain = CHAIN_CBC; chain <= CHAIN_CFB1; chain++)
        ops->chain(state, chain, iv, data, data, 2);

    ops->set_key(state, key, key_len, INVERSE);
    block_unchain(ops, state, CHAIN_CBC, iv, data, data, blocks);
    ops->decrypt(state, data, data, blocks);
    ops->decrypt(state, data, data, 1);
    return known_checksum(data, len);
}
