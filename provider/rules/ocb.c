#include "rules/ocb.h"

#include <openssl/err.h>
#include <openssl/proverr.h>

#include "vec/registers.h"

static const struct reason reason_ocb_iv_length =
    REASON(PROV_R_INVALID_IV_LENGTH, "OCB takes an IV of 1 to 15 bytes");
static const struct reason reason_tag_range =
    REASON(PROV_R_INVALID_TAG_LENGTH, "an OCB tag has 1 to 16 bytes");
static const struct reason reason_tag_length =
    REASON(PROV_R_INVALID_TAG_LENGTH,
           "the tag's length is not the one in force: set that first, with a NULL tag");
static const struct reason reason_tag_not_needed =
    REASON(ERR_R_PASSED_INVALID_ARGUMENT, "only decryption takes a tag");
static const struct reason reason_tag_not_ready =
    REASON(PROV_R_INVALID_TAG_LENGTH, "a tag can be read only after encryption's final call");
static const struct reason reason_abandoned =
    REASON(PROV_R_CIPHER_OPERATION_FAILED,
           "a new key, a new direction or a wrong tag ended this message: set a new IV");
static const struct reason reason_after_partial_block =
    REASON(PROV_R_CIPHER_OPERATION_FAILED,
           "where EVP_Cipher() takes part, only the last of the data may be a partial block");

INLINE struct ocb_cipher *as_ocb(struct cipher *cipher)
{
    return (struct ocb_cipher *)cipher;
}

static size_t inner_bytes(const struct cipher *head)
{
    return ocb_size(cipher_ops(head));
}

static void setup(struct cipher *cipher)
{
    as_ocb(cipher)->tag_len = OCB_MAX_TAG_BYTES;
    ocb_init(ocb_inner(as_ocb(cipher)), cipher_ops(cipher));
}

INLINE bool has_started(const struct ocb_cipher *self)
{
    return self->stage == OCB_RUNNING || self->stage == OCB_DATA_ENDED;
}

static bool is_iv_len(size_t len)
{
    return len >= 1 && len <= OCB_MAX_NONCE_BYTES;
}

/* A tag never outlives its message, but may be set before the key and the IV. */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    struct ocb_cipher *self = as_ocb(cipher);
    if (iv && !is_iv_len(iv_len))
        return &reason_ocb_iv_length;
    if (has_started(self) && (key || encrypting != cipher->encrypting))
        self->stage = OCB_ABANDONED;
    cipher->encrypting = encrypting;
    if (key || iv)
        self->computed_len = 0;
    if (iv) {
        memmove(self->iv, iv, iv_len);
        cipher->iv_len = (uint8_t)iv_len;
        self->stage = OCB_HAS_IV;
        if (!self->tag_is_fresh)
            self->expected_len = 0;
    }
    if (key) {
        cipher->has_key = true;
        ocb_set_key(ocb_inner(self), key, cipher->key_len, encrypting);
    }
    return NULL;
}

refusal ocb_cipher_set_iv_len(struct cipher *cipher, size_t len)
{
    if (!is_iv_len(len))
        return &reason_unreported;
    if (len != cipher->iv_len)
        as_ocb(cipher)->stage = OCB_NEEDS_IV;
    cipher->iv_len = (uint8_t)len;
    return NULL;
}

refusal ocb_cipher_set_tag(struct ocb_cipher *self, const uint8_t *tag, size_t len)
{
    if (!tag) {
        if (len > OCB_MAX_TAG_BYTES)
            return &reason_tag_range;
        self->tag_len = (uint8_t)len;
        return NULL;
    }
    if (self->head.encrypting)
        return &reason_tag_not_needed;
    if (len != self->tag_len)
        return &reason_tag_length;
    if (len > 0)
        block_store(self->expected, block_load_partial(tag, len));
    self->expected_len = (uint8_t)len;
    self->computed_len = 0;
    self->tag_is_fresh = true;
    return NULL;
}

refusal ocb_cipher_get_tag(const struct ocb_cipher *self, uint8_t *tag, size_t len)
{
    if (len != self->tag_len)
        return &reason_tag_length;
    if (!self->head.encrypting || len > self->computed_len)
        return &reason_tag_not_ready;
    if (tag && len > 0) {
        block_store_partial(tag, block_load_partial(ocb_inner(self)->message.tag, len), len);
        clear_registers();
    }
    return NULL;
}

/* Whether a message is running or could start. Nothing else comes before its first update. */
INLINE refusal check_message(const struct ocb_cipher *self)
{
    if (LIKELY(has_started(self)))
        return NULL;
    if (self->stage == OCB_ABANDONED)
        return &reason_abandoned;
    if (!self->head.has_key)
        return &reason_no_key;
    if (self->stage == OCB_NEEDS_IV)
        return &reason_no_iv;
    return self->tag_len > 0 ? NULL : &reason_tag_range;
}

/* The default provider refuses an update that is out of turn without a word. */
INLINE refusal check_quietly(const struct ocb_cipher *self)
{
    refusal reason = check_message(self);
    return self->stage == OCB_ABANDONED ? reason : quietly(reason);
}

INLINE void ensure_started(struct ocb_cipher *self)
{
    if (self->stage != OCB_HAS_IV)
        return;
    self->stage = OCB_RUNNING;
    ocb_start(ocb_inner(self), self->iv, self->head.iv_len, self->tag_len, self->head.encrypting);
}

/* What an update of `len` will complete of a stream, which is stale until the message starts. */
INLINE size_t yield_of(const struct ocb_cipher *self, const struct ocb_stream *stream, size_t len)
{
    const size_t total = len + (has_started(self) ? stream->held_len : 0);
    return total - total % OCB_BLOCK_BYTES;
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct ocb_cipher *self = as_ocb(cipher);
    struct ocb *ocb = ocb_inner(self);
    refusal reason = check_quietly(self);
    if (UNLIKELY(reason))
        return reason;
    const size_t yield = yield_of(self, out ? &ocb->message.data : &ocb->message.aad, len);
    if (UNLIKELY(len > 0 && !in))
        return &reason_no_buffer;
    if (out && len > 0) {
        if (UNLIKELY(self->stage == OCB_DATA_ENDED))
            return &reason_after_partial_block;
        if (UNLIKELY(room < yield))
            return &reason_short_output;
        if (UNLIKELY(yield > 0 && starts_inside(out, in, len)))
            return &reason_overlap;
    }

    ensure_started(self);
    *out_len = yield;
    if (len == 0)
        return NULL;
    self->tag_is_fresh = false;
    if (out)
        ocb_update(ocb, in, out, len);
    else
        ocb_add_aad(ocb, in, len);
    return NULL;
}

/* A wrong tag ends the message too, and queues no error. Nor does a missing one. */
static refusal final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    struct ocb_cipher *self = as_ocb(cipher);
    struct ocb *ocb = ocb_inner(self);
    refusal reason = quietly(check_message(self));
    if (UNLIKELY(reason))
        return reason;
    const size_t due = has_started(self) ? ocb->message.data.held_len : 0;
    if (UNLIKELY(due > 0 && (!out || room < due)))
        return out ? &reason_short_output : &reason_no_buffer;
    if (UNLIKELY(self->tag_len == 0 || (!cipher->encrypting && self->expected_len < self->tag_len)))
        return &reason_unreported;

    ensure_started(self);
    *out_len = due;
    ocb_end_data(ocb, out);
    self->stage = OCB_NEEDS_IV;
    self->tag_is_fresh = false;
    if (cipher->encrypting) {
        self->computed_len = self->tag_len;
        ocb_finish(ocb);
    } else if (!ocb_verify(ocb, self->expected, self->tag_len)) {
        self->stage = OCB_ABANDONED;
        return &reason_unreported;
    }
    return NULL;
}

/* EVP_Cipher() writes all that it takes. With no input it is the final call. */
static refusal unbuffered(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                          const uint8_t *in, size_t len)
{
    struct ocb_cipher *self = as_ocb(cipher);
    if (!in)
        return final(cipher, out, out_len, room);
    if (!out)
        return update(cipher, out, out_len, room, in, len);
    refusal reason = check_message(self);
    if (!reason && len > 0)
        reason = check_buffers(out, room, in, len);
    if (!reason && len > 0 && has_started(self) && ocb_inner(self)->message.data.held_len > 0)
        reason = &reason_after_partial_block;
    if (!reason)
        reason = update(cipher, out, out_len, room, in, len);
    if (reason)
        return reason;
    if (*out_len < len) {
        ocb_end_data(ocb_inner(self), out + *out_len);
        self->stage = OCB_DATA_ENDED;
        *out_len = len;
    }
    return NULL;
}

const struct cipher_rules ocb_rules = {
    .own_bytes = sizeof(struct ocb_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = final,
    .unbuffered = unbuffered,
};
