#include "rules/siv.h"

#include <openssl/proverr.h>

#include "base/secret.h"

static const struct reason reason_tag_length =
    REASON(PROV_R_FAILED_TO_GET_PARAMETER, "an SIV tag has 16 bytes");
static const struct reason reason_tag_not_ready = REASON(
    PROV_R_FAILED_TO_SET_PARAMETER, "a tag has 16 bytes, and can be read only after encryption");
static const struct reason reason_late_aad =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "this message is over: give the key again");

INLINE struct siv *inner(struct siv_cipher *self)
{
    return cipher_inner(&self->head, sizeof *self);
}

static size_t inner_bytes(const struct cipher *head)
{
    return siv_size(cipher_ops(head));
}

static void setup(struct cipher *cipher)
{
    siv_init(inner((struct siv_cipher *)cipher), cipher_ops(cipher));
}

/* A nonce is the last string of AAD, so an IV is ignored. */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    (void)iv, (void)iv_len;
    struct siv_cipher *self = (struct siv_cipher *)cipher;
    cipher->encrypting = encrypting;
    self->is_authentic = false;
    if (key) {
        if (self->tag_is_computed)
            wipe(self->tag, SIV_TAG_BYTES);
        cipher->has_key = true;
        self->tag_is_computed = self->is_spent = self->repeats = false;
        siv_set_key(inner(self), key, cipher->key_len);
    }
    return NULL;
}

refusal siv_cipher_set_tag(struct siv_cipher *self, const uint8_t *tag, size_t len)
{
    if (self->head.encrypting)
        return NULL;
    if (len != SIV_TAG_BYTES)
        return &reason_tag_length;
    if (tag) {
        /* The final call must not vouch for a tag that came after the check. */
        self->is_authentic = self->is_authentic && secrets_equal(self->tag, tag, SIV_TAG_BYTES);
        self->tag_is_computed = false;
        block_store(self->tag, block_load(tag));
    }
    return NULL;
}

refusal siv_cipher_get_tag(const struct siv_cipher *self, uint8_t *tag, size_t len)
{
    if (!self->head.encrypting || !self->tag_is_computed || len != SIV_TAG_BYTES)
        return &reason_tag_not_ready;
    if (tag)
        block_store(tag, block_load(self->tag));
    return NULL;
}

refusal siv_cipher_set_speed(struct cipher *cipher, size_t speed)
{
    struct siv_cipher *self = (struct siv_cipher *)cipher;
    self->repeats = speed == 1;
    self->is_spent = false;
    return NULL;
}

static refusal take_aad(struct siv_cipher *self, const uint8_t *aad, size_t len)
{
    if (!self->head.has_key)
        return &reason_no_key;
    if (self->is_spent)
        return &reason_late_aad;
    self->is_authentic = false;
    siv_add_aad(inner(self), aad, len);
    return NULL;
}

/* Where the default provider fails too, it queues no error. Any failure fails the final call. */
static refusal take_text(struct siv_cipher *self, uint8_t *out, size_t room, const uint8_t *in,
                         size_t len)
{
    self->is_authentic = false;
    refusal reason = len > 0 ? check_buffers(out, room, in, len) : NULL;
    if (reason)
        return reason;
    if (!self->head.has_key || self->is_spent)
        return &reason_unreported;
    const uint64_t text_len = len; /* A size_t may be too narrow for the limit. */
    if (text_len > SIV_MAX_BYTES)
        return &reason_too_much_data;

    self->is_spent = !self->repeats;
    if (self->head.encrypting) {
        siv_encrypt(inner(self), in, out, len, self->tag);
        self->tag_is_computed = self->is_authentic = true;
    } else {
        self->is_authentic = siv_decrypt(inner(self), in, out, len, self->tag);
    }
    return self->is_authentic ? NULL : &reason_unreported;
}

static refusal final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    (void)out, (void)room;
    *out_len = 0;
    return ((struct siv_cipher *)cipher)->is_authentic ? NULL : &reason_unreported;
}

/* No output means that the input is AAD, and no input means the end of the message. */
static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct siv_cipher *self = (struct siv_cipher *)cipher;
    /* Earlier releases have no empty messages. */
    const bool is_skipped = out && len == 0 && cipher->host->release < OPENSSL_RELEASE(3, 5);
    refusal reason = is_skipped ? NULL
                     : !in      ? final(cipher, out, out_len, room)
                     : out      ? take_text(self, out, room, in, len)
                                : take_aad(self, in, len);
    *out_len = reason || !in ? 0 : len;
    return reason;
}

const struct cipher_rules siv_rules = {
    .own_bytes = sizeof(struct siv_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = final,
    .unbuffered = update,
};
