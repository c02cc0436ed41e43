/* GCM from any block cipher and any GHASH kernel, which take turns over the data. */
#include "modes/ctr.h"
#include "modes/gcm_kernel.h"
#include "vec/registers.h"

enum { TURN_BYTES = 16384 }; /* What one kernel wrote is still in L1 when the other reads it. */

static const uint8_t zero_block[GCM_BLOCK_BYTES];

struct separate {
    const struct ghash_ops *ghash;
    size_t ctr_offset;
    uint8_t tag_mask[GCM_BLOCK_BYTES];
    _Alignas(CACHE_LINE) uint8_t storage[]; /* GHASH's state, then a struct ctr. */
};

static size_t ctr_offset(const struct gcm_kernels *kernels)
{
    return round_up(kernels->ghash->key_state_bytes, CACHE_LINE);
}

static struct ctr *ctr_of(struct separate *gcm)
{
    return (struct ctr *)(gcm->storage + gcm->ctr_offset);
}

size_t gcm_separate_size(const struct gcm_kernels *kernels)
{
    return sizeof(struct separate) + ctr_offset(kernels) + ctr_size(kernels->cipher);
}

void gcm_separate_init(void *state, const struct gcm_kernels *kernels)
{
    struct separate *gcm = state;
    *gcm = (struct separate){.ghash = kernels->ghash, .ctr_offset = ctr_offset(kernels)};
    ctr_init_for_gcm(ctr_of(gcm), kernels->cipher);
}

static void set_key(void *state, const uint8_t *key, size_t key_len)
{
    struct separate *gcm = state;
    uint8_t *h = gcm->tag_mask; /* Borrowed, to keep H off the stack. */
    ctr_set_counter(ctr_of(gcm), zero_block);
    ctr_set_key(ctr_of(gcm), key, key_len);
    ctr_xor(ctr_of(gcm), zero_block, h, GCM_BLOCK_BYTES);
    gcm->ghash->set_key(gcm->storage, h);
}

/* ghash_ops multiplies after each block, not before, so it is given the blocks one step late. */
static void absorb(void *state, struct gcm_message *message, const uint8_t *data, size_t len)
{
    struct separate *gcm = state;
    size_t closed = (len - 1) / GCM_BLOCK_BYTES, last = closed * GCM_BLOCK_BYTES;
    if (message->aad_len + message->data_len != len) /* Or no block has been opened yet. */
        gcm->ghash->absorb(gcm->storage, message->hash, zero_block, 1);
    if (closed > 0)
        gcm->ghash->absorb(gcm->storage, message->hash, data, closed);
    block_store(message->hash,
                block_load(message->hash) ^ block_load_partial(data + last, len - last));
    clear_registers();
}

static block lengths_block(uint64_t aad_len, uint64_t data_len)
{
    return block_from_be64(8 * aad_len, 8 * data_len);
}

static void hash_iv(void *state, struct gcm_message *message, const uint8_t *iv, size_t len)
{
    block ending[2] = {lengths_block(0, len)}; /* The zero block is the last multiply. */
    absorb(state, message, iv, len);
    absorb(state, message, (const uint8_t *)ending, sizeof ending);
    block_store(message->j0, block_load(message->hash));
    clear_registers();
}

/* The mask is the first block of the keystream, so it shares a bitsliced pass with the data. */
static void start_keystream(struct separate *gcm, const struct gcm_message *message, size_t len)
{
    ctr_set_counter(ctr_of(gcm), message->j0);
    ctr_expect(ctr_of(gcm), GCM_BLOCK_BYTES + round_up(min_size(len, TURN_BYTES), GCM_BLOCK_BYTES));
    ctr_xor(ctr_of(gcm), zero_block, gcm->tag_mask, GCM_BLOCK_BYTES);
}

INLINE void crypt_bytes(struct separate *gcm, struct gcm_message *message, const uint8_t *in,
                        uint8_t *out, size_t len, bool encrypting)
{
    if (message->data_len == len)
        start_keystream(gcm, message, len);
    for (size_t at = 0; at < len; at += TURN_BYTES) {
        size_t turn = min_size(len - at, TURN_BYTES);
        if (!encrypting)
            absorb(gcm, message, in + at, turn);
        ctr_xor(ctr_of(gcm), in + at, out + at, turn);
        if (encrypting)
            absorb(gcm, message, out + at, turn);
    }
    size_t used = len % GCM_BLOCK_BYTES;
    if (used > 0)
        ctr_xor(ctr_of(gcm), zero_block, message->keystream + used, GCM_BLOCK_BYTES - used);
}

static void encrypt(void *state, struct gcm_message *message, const uint8_t *in, uint8_t *out,
                    size_t len)
{
    crypt_bytes(state, message, in, out, len, true);
}

static void decrypt(void *state, struct gcm_message *message, const uint8_t *in, uint8_t *out,
                    size_t len)
{
    crypt_bytes(state, message, in, out, len, false);
}

static void finish(void *state, struct gcm_message *message)
{
    struct separate *gcm = state;
    if (message->data_len == 0)
        start_keystream(gcm, message, 0);
    block ending[2] = {{0}, lengths_block(message->aad_len, message->data_len)};
    gcm->ghash->absorb(gcm->storage, message->hash, (const uint8_t *)ending, COUNT_OF(ending));
    block_store(message->tag, block_load(message->hash) ^ block_load(gcm->tag_mask));
    clear_registers();
}

const struct gcm_ops gcm_separate = {
    .set_key = set_key,
    .hash_iv = hash_iv,
    .absorb = absorb,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .finish = finish,
};
