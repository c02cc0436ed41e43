#include "rules/ctr_steps.h"

static size_t inner_bytes(const struct cipher *head)
{
    return ctr_size(cipher_ops(head));
}

static void setup(struct cipher *cipher)
{
    ctr_init(plain_inner(cipher), cipher_ops(cipher));
}

/* The mode's own counter runs ahead of the stream, so callers are lent a copy, kept in step. */
static void take_lent_counter(struct plain_cipher *self)
{
    struct ctr *ctr = plain_inner(&self->head);
    uint8_t next[CTR_BLOCK_BYTES];
    ctr_position(ctr, next);
    if (memcmp(next, self->lent_counter, CTR_BLOCK_BYTES) != 0)
        ctr_set_next_counter(ctr, self->lent_counter);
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
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct ctr *ctr = plain_inner(cipher);
    if (iv && iv_len != CTR_BLOCK_BYTES)
        return &reason_iv_length;
    cipher->encrypting = encrypting;

    uint8_t next[CTR_BLOCK_BYTES];
    if (!iv && ctr_position(ctr, next) != 0)
        ctr_set_counter(ctr, next);
    ctr_cipher_take(self, key, iv);
    return NULL;
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    if (UNLIKELY(!cipher->has_key))
        return &reason_no_key;
    if (UNLIKELY(len == 0)) {
        *out_len = 0;
        return NULL;
    }
    refusal reason = check_buffers(out, room, in, len);
    if (reason)
        return reason;

    *out_len = len;
    if (UNLIKELY(self->counter_is_lent))
        take_lent_counter(self);
    ctr_xor(plain_inner(cipher), in, out, len);
    if (UNLIKELY(self->counter_is_lent))
        ctr_position(plain_inner(cipher), self->lent_counter);
    return NULL;
}

/* The keystream of a partly used block is not in its counter, so it can only be dropped. */
static bool seek(struct cipher *cipher, size_t num)
{
    return num == 0 && !init(cipher, cipher->encrypting, NULL, NULL, 0);
}

const struct cipher_rules ctr_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = stream_final,
    .unbuffered = update,
    .live_iv = live_iv,
    .seek = seek,
};
