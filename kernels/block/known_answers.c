#include "block/known_answers.h"

#include "block/parallel.h"
#include "block/xex.h"

/* A kernel's own XTS and OCB work on one of these, and the fallbacks on another. */
struct xex_trial {
    struct ocb_run run;
    uint8_t tweak[LANE_BYTES], data[319 * LANE_BYTES];
};

struct xex_trials {
    struct ocb_masks masks;
    struct xex_trial own, generic;
};

/* The fallbacks need only encrypt and decrypt, for which the checksum vouches. */
static bool xex_agrees(const struct block_ops *ops, void *state, enum direction direction,
                       size_t blocks, struct xex_trials *trials)
{
    struct xex_trial *own = &trials->own, *generic = &trials->generic;
    blocks = min_size(blocks, sizeof own->data / LANE_BYTES);
    const size_t used = offsetof(struct xex_trial, data) + blocks * LANE_BYTES;
    ocb_fill_strides(&trials->masks);
    own->run = (struct ocb_run){0};
    memcpy(generic, own, used);

    xts_fn *xts = direction == FORWARD ? ops->xts_encrypt : ops->xts_decrypt;
    if (xts) {
        xts(state, own->tweak, own->data, own->data, blocks);
        generic_xts(ops, state, direction, XTS_IEEE, generic->tweak, generic->data, generic->data,
                    blocks);
    }
    for (enum ocb_work work = 0; work < OCB_WORKS; work++) {
        if (!ops->ocb[work] || (work == OCB_DECRYPT) != (direction == INVERSE))
            continue;
        ops->ocb[work](state, &trials->masks, &own->run, own->data, own->data, blocks);
        generic_ocb(ops, state, work, &trials->masks, &generic->run, generic->data, generic->data,
                    blocks);
    }
    return memcmp(&own->run, &generic->run, offsetof(struct ocb_run, blocks)) == 0 &&
           own->run.blocks == generic->run.blocks &&
           memcmp(own->tweak, generic->tweak, LANE_BYTES) == 0 &&
           memcmp(own->data, generic->data, blocks * LANE_BYTES) == 0;
}

/*
 * The fallback undoes whole blocks, and decryption a unit that ends in a partial one, so the data
 * ends as it began. The state is FORWARD and serves as the tweak's too.
 */
static void try_xts_units(const struct block_ops *ops, void *state, void *inverse,
                          const uint8_t *iv, uint8_t *data, size_t len)
{
    uint8_t tweak[LANE_BYTES];
    ops->encrypt(state, iv, tweak, 1);
    ops->xts_encrypt_unit(state, state, iv, data, data, len);
    generic_xts(ops, inverse, INVERSE, XTS_IEEE, tweak, data, data, len / LANE_BYTES);
    ops->xts_encrypt_unit(state, state, iv, data, data, len - 1);
    ops->xts_decrypt_unit(inverse, state, iv, data, data, len - 1);
}

/* CTR undoes each direction, so the data ends as it began. */
static bool ccm_agrees(const struct block_ops *ops, void *state, const uint8_t *counter,
                       uint8_t *data, size_t blocks)
{
    uint8_t own[LANE_BYTES] = {1}, plain[LANE_BYTES] = {1};
    ops->ccm_encrypt(state, own, counter, data, data, blocks);
    block_ctr32(ops, state, counter, data, data, blocks);
    ops->chain(state, CHAIN_MAC, plain, data, NULL, blocks);
    ops->ccm_decrypt(state, own, counter, data, data, blocks);
    ops->chain(state, CHAIN_MAC, plain, data, NULL, blocks);
    block_ctr32(ops, state, counter, data, data, blocks);
    return memcmp(own, plain, LANE_BYTES) == 0;
}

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
    if (ops->ccm_encrypt && !ccm_agrees(ops, state, iv, data, 3))
        return 0;
    if (ops->xts_encrypt_unit) {
        uint8_t *inverse = state + sizeof scratch->state / 2;
        if (ops->key_state_bytes > sizeof scratch->state / 2)
            return 0;
        ops->set_key(inverse, key, key_len, INVERSE);
        try_xts_units(ops, state, inverse, iv, data, len);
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
    const uint64_t sum = known_checksum(data, len);
    if (!ops->xts_encrypt && !ops->ocb[OCB_ENCRYPT])
        return sum;

    _Static_assert(sizeof scratch->data >= sizeof(struct xex_trials), "the trials must fit");
    known_input(data, sizeof(struct xex_trials));
    const bool inverse_agrees = xex_agrees(ops, state, INVERSE, blocks, (struct xex_trials *)data);
    ops->set_key(state, key, key_len, FORWARD);
    return inverse_agrees && xex_agrees(ops, state, FORWARD, blocks, (struct xex_trials *)data)
               ? sum
               : 0;
}
