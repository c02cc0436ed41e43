/* ECB and CBC. */
#include <openssl/evp.h>
#include <openssl/prov_ssl.h>

#include "base/secret.h"
#include "common/plain_cipher.h"
#include "vec/registers.h"

static size_t inner_bytes(const struct picks *picks)
{
    return picks->aes.kernel ? block_mode_size(ops_of(&picks->aes)) : 0;
}

static void setup(struct cipher *cipher, const struct picks *picks)
{
    block_mode_init(plain_inner(cipher), ops_of(&picks->aes), cipher->mode == &cbc_mode);
}

static uint8_t *live_iv(struct cipher *cipher, unsigned *num)
{
    struct block_mode *mode = plain_inner(cipher);
    *num = 0;
    return mode->chain;
}

/* Without an IV, CBC goes back to the last one given, if there was one. */
static enum reason init(struct cipher *cipher, bool encrypting, const uint8_t *key,
                        const uint8_t *iv, size_t iv_len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct block_mode *mode = plain_inner(cipher);
    if (iv && mode->chained) {
        if (iv_len != AES_BLOCK_BYTES)
            return REASON_IV_LENGTH;
        block_store(self->iv, block_load(iv));
        self->has_iv = true;
    }
    cipher->encrypting = encrypting;
    block_mode_start(mode, self->has_iv ? self->iv : mode->chain);
    if (key) {
        cipher->has_key = true;
        block_mode_set_key(mode, key, cipher->key_len, encrypting);
    }
    return REASON_NONE;
}

static enum reason check_key(const struct cipher *cipher)
{
    const struct block_mode *mode = plain_inner(cipher);
    if (!cipher->has_key)
        return REASON_NO_KEY;
    return mode->encrypting == cipher->encrypting ? REASON_NONE : REASON_KEY_DIRECTION;
}

static enum reason unbuffered(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                              const uint8_t *in, size_t len)
{
    enum reason reason = check_key(cipher);
    if (!reason && len)
        reason = check_buffers(out, room, in, len);
    if (reason)
        return reason;
    if (len % AES_BLOCK_BYTES)
        return REASON_PARTIAL_BLOCK;
    *out_len = len;
    block_mode_crypt(plain_inner(cipher), in, out, len);
    return REASON_NONE;
}

static enum reason seal_record(struct cipher *cipher, uint8_t *record, size_t *out_len, size_t room,
                               size_t len)
{
    size_t padding = AES_BLOCK_BYTES - len % AES_BLOCK_BYTES;
    if (room - len < padding)
        return REASON_SHORT_OUTPUT;
    memset(record + len, (int)padding - 1, padding);
    return unbuffered(cipher, record, out_len, room, record, len + padding);
}

/* The bytes of IV at the start of each record, or -1 if this version has no CBC. */
static int explicit_iv_bytes(unsigned tls_version)
{
    switch (tls_version) {
    case SSL3_VERSION:
    case TLS1_VERSION:
        return 0;
    case TLS1_1_VERSION:
    case TLS1_2_VERSION:
    case DTLS1_BAD_VER:
    case DTLS1_VERSION:
    case DTLS1_2_VERSION:
        return AES_BLOCK_BYTES;
    default:
        return -1;
    }
}

/* The content stays where it is, after any IV. With a MAC, its length is secret. */
static enum reason open_record(struct plain_cipher *self, uint8_t *record, size_t *out_len,
                               size_t len)
{
    size_t mac_len = self->tls_mac_len;
    if (explicit_iv_bytes(self->tls_version) < 0)
        return REASON_TLS_SETTING;
    size_t skipped = (size_t)explicit_iv_bytes(self->tls_version);
    if (len % AES_BLOCK_BYTES || len <= skipped + mac_len)
        return REASON_TLS_RECORD;
    enum reason reason = mac_len ? fill_random(self->tls_mac, mac_len) : REASON_NONE;
    if (reason)
        return reason;

    block_mode_crypt(plain_inner(&self->head), record, record, len);
    *out_len = tls_split_record(record + skipped, len - skipped, self->tls_mac, mac_len,
                                self->tls_version == SSL3_VERSION);
    self->has_tls_mac = mac_len > 0;
    if (self->has_tls_mac)
        return REASON_NONE;

    /*
     * Encrypt-then-MAC has already authenticated the record, so its padding is no secret. Without
     * the barrier, a compiler may test the length first, and so branch on it with a MAC too.
     */
    memory_barrier(out_len);
    return *out_len == len - skipped ? REASON_BAD_PADDING : REASON_NONE;
}

static enum reason update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                          const uint8_t *in, size_t len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    enum reason reason = check_key(cipher);
    if (reason)
        return reason;
    if (self->tls_version) {
        if (self->unpadded)
            return REASON_TLS_SETTING;
        if (!in || in != out || room < len)
            return REASON_TLS_RECORD;
        return cipher->encrypting ? seal_record(cipher, out, out_len, room, len)
                                  : open_record(self, out, out_len, len);
    }

    struct block_mode *mode = plain_inner(cipher);
    size_t yield = block_mode_yield(mode, len, !self->unpadded);
    if ((len && !in) || (yield && !out))
        return REASON_NO_BUFFER;
    if (room < yield)
        return REASON_SHORT_OUTPUT;
    if (yield && len && starts_inside(out, in, len))
        return REASON_OVERLAP;
    *out_len = yield;
    block_mode_update(mode, in, out, len, !self->unpadded);
    return REASON_NONE;
}

/* Bad padding uses up the last block. */
static enum reason final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct block_mode *mode = plain_inner(cipher);
    enum reason reason = check_key(cipher);
    if (reason)
        return reason;
    if (self->tls_version)
        return REASON_TLS_RECORD;
    if ((!self->unpadded || mode->held_len) && (!out || room < AES_BLOCK_BYTES))
        return out ? REASON_SHORT_OUTPUT : REASON_NO_BUFFER;

    uint8_t last[AES_BLOCK_BYTES];
    enum block_result result = block_mode_finish(mode, last, out_len, !self->unpadded);
    if (*out_len)
        block_store_partial(out, block_load(last), *out_len);
    wipe(last, sizeof last);
    clear_registers();
    return result == BLOCK_OK        ? REASON_NONE
           : result == BLOCK_PARTIAL ? REASON_PARTIAL_BLOCK
                                     : REASON_BAD_PADDING;
}

#define BLOCK_MODE_MEMBERS                                                                      \
    .block_bytes = AES_BLOCK_BYTES, .own_bytes = sizeof(struct plain_cipher),                   \
    .inner_bytes = inner_bytes, .setup = setup, .init = init, .update = update, .final = final, \
    .unbuffered = unbuffered, .live_iv = live_iv

const struct cipher_mode ecb_mode = {.evp_mode = EVP_CIPH_ECB_MODE, BLOCK_MODE_MEMBERS};
const struct cipher_mode cbc_mode = {
    .evp_mode = EVP_CIPH_CBC_MODE,
    .iv_len = AES_BLOCK_BYTES,
    BLOCK_MODE_MEMBERS,
};
