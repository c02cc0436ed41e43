#include <openssl/evp.h>

#include "common/gcm_steps.h"

enum { MIN_FIXED_BYTES = 4, COUNT_BYTES = 8, RECORD_OVERHEAD = COUNT_BYTES + GCM_TAG_BYTES };

static struct gcm_kernels kernels_of(const struct picks *picks)
{
    return (struct gcm_kernels){ops_of(&picks->gcm), ops_of(&picks->aes), ops_of(&picks->ghash)};
}

static size_t inner_bytes(const struct picks *picks)
{
    struct gcm_kernels kernels = kernels_of(picks);
    return kernels.fused || (kernels.cipher && kernels.ghash) ? gcm_size(&kernels) : 0;
}

static void setup(struct cipher *cipher, const struct picks *picks)
{
    struct gcm_cipher *self = (struct gcm_cipher *)cipher;
    struct gcm_kernels kernels = kernels_of(picks);
    gcm_init(gcm_inner(self), &kernels);
    self->tag_len = GCM_TAG_BYTES;
}

static enum reason init(struct cipher *cipher, bool encrypting, const uint8_t *key,
                        const uint8_t *iv, size_t iv_len)
{
    struct gcm_cipher *self = (struct gcm_cipher *)cipher;
    if (iv) {
        if (iv_len < 1 || iv_len > GCM_MAX_IV_BYTES)
            return REASON_IV_LENGTH;
        gcm_cipher_take_iv(self, iv, iv_len);
    } else if (self->stage == GCM_RUNNING && (key || encrypting != cipher->encrypting)) {
        self->stage = GCM_OVER;
    }
    cipher->encrypting = encrypting;
    if (key) {
        cipher->has_key = true;
        self->records_sealed = 0;
        gcm_set_key(gcm_inner(self), key, cipher->key_len);
    }
    return REASON_NONE;
}

enum reason gcm_cipher_set_iv_len(struct gcm_cipher *self, size_t len)
{
    if (len < 1 || len > GCM_MAX_IV_BYTES)
        return REASON_IV_LENGTH;
    if (len != self->head.iv_len) {
        self->head.iv_len = (uint8_t)len;
        self->iv_counts = false;
        if (self->stage != GCM_NEEDS_IV)
            self->stage = GCM_OVER;
    }
    return REASON_NONE;
}

enum reason gcm_cipher_need_iv(struct gcm_cipher *self)
{
    if (self->stage != GCM_NEEDS_IV)
        return REASON_NONE;
    if (!self->head.encrypting || self->record_is_next || self->head.iv_len < GCM_NONCE_BYTES)
        return REASON_NO_IV;
    enum reason reason = fill_random(self->iv, self->head.iv_len);
    if (!reason) {
        self->iv_is_random = true;
        self->stage = GCM_HAS_IV;
    }
    return reason;
}

enum reason gcm_cipher_fix_iv(struct gcm_cipher *self, const uint8_t *fixed, size_t len)
{
    size_t iv_len = self->head.iv_len;
    if (len == WHOLE_IV) {
        len = iv_len;
    } else if (len < MIN_FIXED_BYTES || len > iv_len || iv_len - len < COUNT_BYTES) {
        return REASON_IV_NOT_FIXED;
    } else if (self->head.encrypting) {
        enum reason reason = fill_random(self->iv + len, iv_len - len);
        if (reason)
            return reason;
        self->iv_is_random = true;
    }
    memmove(self->iv, fixed, len);
    self->iv_counts = true;
    gcm_cipher_new_message(self, GCM_HAS_IV);
    return REASON_NONE;
}

INLINE enum reason check_counting(const struct gcm_cipher *self)
{
    if (!self->head.has_key)
        return REASON_NO_KEY;
    return self->iv_counts && self->head.iv_len >= COUNT_BYTES ? REASON_NONE : REASON_IV_NOT_FIXED;
}

INLINE uint8_t *iv_tail(struct gcm_cipher *self, size_t len)
{
    return self->iv + self->head.iv_len - len;
}

/* The usual IV is rewritten as one block: gcm_start() would stall on reading it from two stores. */
INLINE void store_count(struct gcm_cipher *self, uint64_t count_bytes)
{
    if (LIKELY(self->head.iv_len == GCM_NONCE_BYTES))
        block_store(self->iv,
                    block_from_le64(load_le32(self->iv) | count_bytes << 32, count_bytes >> 32));
    else
        store_le64(iv_tail(self, COUNT_BYTES), count_bytes);
}

INLINE void start_and_count(struct gcm_cipher *self)
{
    gcm_cipher_start(self);
    store_count(self, __builtin_bswap64(load_be64(iv_tail(self, COUNT_BYTES)) + 1));
}

enum reason gcm_cipher_next_iv(struct gcm_cipher *self, uint8_t *tail, size_t *len)
{
    enum reason reason = check_counting(self);
    if (reason)
        return reason;
    if (*len == 0 || *len > self->head.iv_len)
        *len = self->head.iv_len;
    memcpy(tail, iv_tail(self, *len), *len);
    start_and_count(self);
    return REASON_NONE;
}

enum reason gcm_cipher_set_iv_tail(struct gcm_cipher *self, const uint8_t *tail, size_t len)
{
    enum reason reason = check_counting(self);
    if (reason)
        return reason;
    if (self->head.encrypting || len > self->head.iv_len)
        return REASON_IV_NOT_FIXED;
    memmove(iv_tail(self, len), tail, len);
    gcm_cipher_start(self);
    return REASON_NONE;
}

enum reason gcm_cipher_expect_record(struct gcm_cipher *self, const uint8_t *header, size_t len)
{
    if (len != TLS_HEADER_BYTES)
        return REASON_TLS_HEADER;
    /* The header ends in the record's length so far; the tag must cover the payload's. */
    size_t overhead = self->head.encrypting ? COUNT_BYTES : RECORD_OVERHEAD;
    size_t record_len = (size_t)header[11] << 8 | header[12];
    if (record_len < overhead)
        return REASON_TLS_HEADER;
    uint64_t rest = (uint64_t)header[8] << 56 | (uint64_t)header[9] << 48 |
                    (uint64_t)header[10] << 40 | (uint64_t)(record_len - overhead) << 24;
    block_store(self->record_header, block_from_be64(load_be64(header), rest));
    self->record_is_next = self->has_seen_record = true;
    self->tag_state = TAG_NONE;
    return REASON_NONE;
}

static enum reason seal_record(struct gcm_cipher *self, uint8_t *record, size_t payload_len)
{
    if (self->records_sealed == UINT64_MAX)
        return REASON_TOO_MANY_RECORDS;
    self->records_sealed++;
    memcpy(record, iv_tail(self, COUNT_BYTES), COUNT_BYTES);
    start_and_count(self);

    uint8_t *payload = record + COUNT_BYTES;
    gcm_add_aad(gcm_inner(self), self->record_header, TLS_HEADER_BYTES);
    if (gcm_encrypt(gcm_inner(self), payload, payload, payload_len) != GCM_OK)
        return REASON_TOO_MUCH_DATA;
    gcm_finish(gcm_inner(self));
    copy_tag(payload + payload_len, gcm_tag(gcm_inner(self)), GCM_TAG_BYTES);
    return REASON_NONE;
}

static enum reason open_record(struct gcm_cipher *self, uint8_t *record, size_t payload_len)
{
    store_count(self, load_le64(record));
    gcm_cipher_start(self);

    uint8_t *payload = record + COUNT_BYTES;
    gcm_add_aad(gcm_inner(self), self->record_header, TLS_HEADER_BYTES);
    if (gcm_decrypt(gcm_inner(self), payload, payload, payload_len) != GCM_OK)
        return REASON_TOO_MUCH_DATA;
    if (gcm_verify(gcm_inner(self), payload + payload_len, GCM_TAG_BYTES))
        return REASON_NONE;
    wipe(payload, payload_len);
    return REASON_TLS_BAD_TAG;
}

OUT_OF_LINE enum reason process_record(struct gcm_cipher *self, uint8_t *out, size_t *out_len,
                                       const uint8_t *in, size_t len)
{
    enum reason reason = check_counting(self);
    if (!reason && (!in || out != in || len < RECORD_OVERHEAD))
        reason = REASON_TLS_RECORD;
    if (!reason) {
        self->tag_len = GCM_TAG_BYTES;
        reason = self->head.encrypting ? seal_record(self, out, len - RECORD_OVERHEAD)
                                       : open_record(self, out, len - RECORD_OVERHEAD);
    }

    *out_len = reason ? 0 : self->head.encrypting ? len : len - RECORD_OVERHEAD;
    self->record_is_next = false;
    self->stage = GCM_OVER;
    return reason;
}

INLINE enum reason ensure_running(struct gcm_cipher *self)
{
    if (self->stage == GCM_RUNNING)
        return REASON_NONE;
    if (UNLIKELY(!self->head.has_key))
        return REASON_NO_KEY;
    if (UNLIKELY(self->stage != GCM_HAS_IV)) {
        enum reason reason = self->stage == GCM_OVER ? REASON_IV_SPENT : gcm_cipher_need_iv(self);
        if (reason)
            return reason;
    }
    gcm_cipher_start(self);
    return REASON_NONE;
}

static enum reason final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    (void)room;
    struct gcm_cipher *self = (struct gcm_cipher *)cipher;
    if (UNLIKELY(self->record_is_next))
        return process_record(self, out, out_len, NULL, 0);
    *out_len = 0;
    enum reason reason = ensure_running(self);
    return reason ? reason : gcm_cipher_finish(self);
}

/* No output means that the input is AAD, and no input means the end of the message. */
static enum reason process(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                           const uint8_t *in, size_t len)
{
    struct gcm_cipher *self = (struct gcm_cipher *)cipher;
    if (UNLIKELY(room < len))
        return REASON_SHORT_OUTPUT;
    if (UNLIKELY(!in))
        return final(cipher, out, out_len, room);
    if (self->record_is_next)
        return process_record(self, out, out_len, in, len);
    enum reason reason = out && len ? check_buffers(out, room, in, len) : REASON_NONE;
    if (!reason)
        reason = ensure_running(self);
    if (reason)
        return reason;

    self->tag_is_fresh = false;
    *out_len = len;
    enum gcm_result result = out ? gcm_crypt(gcm_inner(self), in, out, len, cipher->encrypting)
                                 : gcm_add_aad(gcm_inner(self), in, len);
    if (LIKELY(result == GCM_OK))
        return REASON_NONE;
    *out_len = 0;
    return result == GCM_TOO_LONG ? REASON_TOO_MUCH_DATA : REASON_AAD_AFTER_DATA;
}

static enum reason update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                          const uint8_t *in, size_t len)
{
    if (LIKELY(len))
        return process(cipher, out, out_len, room, in, len);
    *out_len = 0;
    return REASON_NONE;
}

const struct cipher_mode gcm_mode = {
    .evp_mode = EVP_CIPH_GCM_MODE,
    .block_bytes = 1,
    .iv_len = GCM_NONCE_BYTES,
    .own_bytes = sizeof(struct gcm_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = final,
    .unbuffered = process,
};
