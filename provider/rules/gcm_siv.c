#include "rules/gcm_siv.h"

#include <openssl/proverr.h>

static const struct reason reason_tag_length =
    REASON(PROV_R_FAILED_TO_GET_PARAMETER, "a GCM-SIV tag has 16 bytes");
static const struct reason reason_tag_not_ready = REASON(
    PROV_R_FAILED_TO_SET_PARAMETER, "a tag has 16 bytes, and can be read only after encryption");
static const struct reason reason_late_aad =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "all AAD must precede the data");
static const struct reason reason_early_aad = REASON(
    PROV_R_CIPHER_OPERATION_FAILED, "more than 512 bytes of AAD must follow the key and the nonce");

_Static_assert(GCM_SIV_HELD_AAD_BYTES == 512, "the reason names it");

INLINE struct gcm_siv *inner(struct gcm_siv_cipher *self)
{
    return cipher_inner(&self->head, sizeof *self);
}

static size_t inner_bytes(const struct cipher *head)
{
    const struct ghash_ops *ghash = picked_ops(head->host, FAMILY_GHASH);
    return ghash ? gcm_siv_size(cipher_ops(head), ghash) : 0;
}

static void setup(struct cipher *cipher)
{
    gcm_siv_init(inner((struct gcm_siv_cipher *)cipher), cipher_ops(cipher),
                 picked_ops(cipher->host, FAMILY_GHASH), cipher->key_len);
}

INLINE bool has_had_text(const struct gcm_siv_cipher *self)
{
    return self->stage == GCM_SIV_TAGGED || self->stage == GCM_SIV_FAILED;
}

/* A new message has no AAD yet. The default provider would keep the last one's, and add to it. */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    struct gcm_siv_cipher *self = (struct gcm_siv_cipher *)cipher;
    if (iv && iv_len != GCM_SIV_NONCE_BYTES)
        return &reason_iv_length;
    if (has_had_text(self) || (iv && self->has_own_nonce)) {
        gcm_siv_clear_aad(inner(self));
        self->stage = GCM_SIV_OPEN;
        self->has_own_nonce = false;
    }
    if (iv) {
        memcpy(self->nonce, iv, GCM_SIV_NONCE_BYTES);
        self->has_own_nonce = true;
    }
    cipher->encrypting = encrypting;
    cipher->has_key |= key != NULL;
    if (cipher->has_key && (key || iv)) {
        if (gcm_siv_aad_len(inner(self)) > GCM_SIV_HELD_AAD_BYTES)
            self->stage = GCM_SIV_LOST_AAD;
        gcm_siv_derive_keys(inner(self), key, self->nonce);
    }
    return NULL;
}

refusal gcm_siv_cipher_set_tag(struct gcm_siv_cipher *self, const uint8_t *tag, size_t len)
{
    if (len != GCM_SIV_TAG_BYTES)
        return &reason_tag_length;
    if (tag && !self->head.encrypting) {
        block_store(self->expected_tag, block_load(tag));
        self->has_expected_tag = true;
    }
    return NULL;
}

refusal gcm_siv_cipher_get_tag(struct gcm_siv_cipher *self, uint8_t *tag, size_t len)
{
    if (!self->head.encrypting || self->stage != GCM_SIV_TAGGED || len != GCM_SIV_TAG_BYTES)
        return &reason_tag_not_ready;
    if (tag)
        gcm_siv_get_tag(inner(self), tag);
    return NULL;
}

refusal gcm_siv_cipher_set_speed(struct cipher *cipher, size_t speed)
{
    ((struct gcm_siv_cipher *)cipher)->repeats = speed != 0;
    return NULL;
}

/*
 * The default provider takes an empty piece for an order to forget the AAD. That is followed only
 * between messages: within one, it would leave the earlier pieces unauthenticated.
 */
static refusal take_aad(struct gcm_siv_cipher *self, const uint8_t *aad, size_t len)
{
    if (len == 0) {
        if (has_had_text(self))
            gcm_siv_clear_aad(inner(self));
        return NULL;
    }
    if (has_had_text(self) && !self->repeats)
        return &reason_late_aad;
    const uint64_t so_far = gcm_siv_aad_len(inner(self));
    if (len > GCM_SIV_MAX_BYTES - so_far)
        return &reason_too_much_data;
    if (!self->head.has_key && len > GCM_SIV_HELD_AAD_BYTES - so_far)
        return &reason_early_aad;
    if (has_had_text(self))
        self->stage = GCM_SIV_OPEN;
    gcm_siv_add_aad(inner(self), aad, len);
    return NULL;
}

/* A second text fails the message, and queues no error. */
static refusal take_text(struct gcm_siv_cipher *self, uint8_t *out, const uint8_t *in, size_t len)
{
    const uint64_t text_len = len; /* A size_t may be too narrow for the limit. */
    if (UNLIKELY(!self->head.has_key))
        return &reason_no_key;
    if (UNLIKELY(text_len > GCM_SIV_MAX_BYTES))
        return &reason_too_much_data;
    if (UNLIKELY(len > 0 && starts_inside(out, in, len)))
        return &reason_overlap;
    if (UNLIKELY(self->stage == GCM_SIV_LOST_AAD))
        return &reason_early_aad;
    if (UNLIKELY(has_had_text(self) && !self->repeats)) {
        self->stage = GCM_SIV_FAILED;
        return &reason_unreported;
    }
    self->stage = GCM_SIV_TAGGED;
    if (self->head.encrypting)
        gcm_siv_encrypt(inner(self), in, out, len);
    else
        gcm_siv_decrypt(inner(self), in, out, len, self->expected_tag);
    return NULL;
}

/* A message that has had no text is an empty one. */
static refusal final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    (void)out, (void)room;
    struct gcm_siv_cipher *self = (struct gcm_siv_cipher *)cipher;
    *out_len = 0;
    refusal reason = has_had_text(self) ? NULL : take_text(self, NULL, NULL, 0);
    if (reason || self->stage != GCM_SIV_TAGGED)
        return &reason_unreported;
    return cipher->encrypting ||
                   (self->has_expected_tag && gcm_siv_verify(inner(self), self->expected_tag))
               ? NULL
               : &reason_unreported;
}

/* No output means that the input is AAD, and no input means the end of the message. */
static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct gcm_siv_cipher *self = (struct gcm_siv_cipher *)cipher;
    /* Earlier releases skip every empty update. */
    const bool is_skipped = len == 0 && cipher->host->release < OPENSSL_RELEASE(3, 5);
    refusal reason = room < len   ? &reason_short_output
                     : is_skipped ? NULL
                     : !in        ? final(cipher, out, out_len, room)
                     : out        ? take_text(self, out, in, len)
                                  : take_aad(self, in, len);
    *out_len = reason || !in ? 0 : len;
    return reason;
}

const struct cipher_rules gcm_siv_rules = {
    .own_bytes = sizeof(struct gcm_siv_cipher),
    .helpers = 1 << FAMILY_GHASH,
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = final,
    .unbuffered = update,
};
