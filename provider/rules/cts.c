/* CBC with ciphertext stealing: one update is the whole message. */
#include "modes/cts.h"
#include "rules/ecb_cbc.h"

static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    refusal reason = ecb_cbc_init(cipher, encrypting, key, iv, iv_len);
    if (!reason)
        as_plain(cipher)->is_spent = false;
    return reason;
}

/*
 * With no output, it only tells the length. The default provider queues no error for a message
 * that is shorter than a block, or for a second one.
 */
static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct plain_cipher *self = as_plain(cipher);
    if (len < cipher->iv_len || room < len || (out && self->is_spent))
        return &reason_unreported;
    if (out) {
        refusal reason = cipher->has_key ? check_buffers(out, room, in, len) : &reason_no_key;
        if (reason)
            return reason;
        cts_crypt(plain_inner(cipher), self->cts_variant, in, out, len);
        self->is_spent = true;
    }
    *out_len = len;
    return NULL;
}

const struct cipher_rules cts_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = ecb_cbc_inner_bytes,
    .setup = ecb_cbc_setup,
    .init = init,
    .update = update,
    .final = empty_final,
    .unbuffered = ecb_cbc_unbuffered, /* Plain CBC, as with the default provider. */
    .live_iv = ecb_cbc_live_iv,
};
