#include <openssl/evp.h>

#include "base/secret.h"
#include "common/ctr_steps.h"

static size_t inner_bytes(const struct picks *picks)
{
    return picks->aes.kernel ? ctr_size(ops_of(&picks->aes)) : 0;
}

static void setup(struct cipher *cipher, const struct picks *picks)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    self->ctr_kernel = ops_of(&picks->aes);
    ctr_init(plain_inner(cipher), self->ctr_kernel);
}

/*
 * OpenSSL's random generator gives a key alone after each request, so that a later leak of memory
 * cannot give its past output. But spare keystream is that output, and a kernel keeps parts of a
 * key that the next one overwrites only when it needs the room.
 */
static void erase_key_and_keystream(struct plain_cipher *self)
{
    struct ctr *ctr = plain_inner(&self->head);
    wipe(ctr, self->head.inner_bytes);
    ctr_init(ctr, self->ctr_kernel);
}

/* The mode's own counter runs ahead of the stream, so callers are lent a copy, kept in step. */
static void take_lent_counter(struct plain_cipher *self)
{
    struct ctr *ctr = plain_inner(&self->head);
    uint8_t next[CTR_BLOCK_BYTES];
    ctr_position(ctr, next);
    if (memcmp(next, self->lent_counter, CTR_BLOCK_BYTES) != 0)
        ctr_set_counter(ctr, self->lent_counter);
}

static uint8_t *live_iv(struct cipher *cipher, unsigned *num)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    if (self->counter_is_lent)
        take_lent_counter(self);
    self->counter_is_lent = true;
    *num = ctr_position(plain_inner(cipher), self->lent_counter);
    return self->lent_counter;
}

/* Without an IV, the stream goes on from the next whole block. */
static enum reason init(struct cipher *cipher, bool encrypting, const uint8_t *key,
                        const uint8_t *iv, size_t iv_len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct ctr *ctr = plain_inner(cipher);
    if (iv && iv_len != CTR_BLOCK_BYTES)
        return REASON_IV_LENGTH;
    cipher->encrypting = encrypting;

    uint8_t next[CTR_BLOCK_BYTES];
    if (!iv && (ctr_position(ctr, next) != 0 || key)) {
        if (key)
            erase_key_and_keystream(self);
        ctr_set_counter(ctr, next);
    }
    ctr_cipher_take(self, key, iv);
    return REASON_NONE;
}

static enum reason update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                          const uint8_t *in, size_t len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    if (UNLIKELY(!cipher->has_key))
        return REASON_NO_KEY;
    if (UNLIKELY(len == 0)) {
        *out_len = 0;
        return REASON_NONE;
    }
    enum reason reason = check_buffers(out, room, in, len);
    if (reason)
        return reason;

    *out_len = len;
    if (UNLIKELY(self->counter_is_lent))
        take_lent_counter(self);
    ctr_xor(plain_inner(cipher), in, out, len);
    if (UNLIKELY(self->counter_is_lent))
        ctr_position(plain_inner(cipher), self->lent_counter);
    return REASON_NONE;
}

enum reason stream_final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    (void)out, (void)room;
    *out_len = 0;
    return cipher->has_key ? REASON_NONE : REASON_NO_KEY;
}

const struct cipher_mode ctr_mode = {
    .evp_mode = EVP_CIPH_CTR_MODE,
    .block_bytes = 1,
    .iv_len = CTR_BLOCK_BYTES,
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = stream_final,
    .unbuffered = update,
    .live_iv = live_iv,
};
