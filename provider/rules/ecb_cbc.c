/* ECB and CBC. */
#include <openssl/prov_ssl.h>
#include <openssl/proverr.h>

#include "base/secret_memory.h"
#include "modes/ecb_cbc.h"
#include "rules/ecb_cbc.h"

static const struct reason reason_partial_block =
    REASON(PROV_R_WRONG_FINAL_BLOCK_LENGTH, "the input is not a whole number of blocks");
static const struct reason reason_bad_padding =
    REASON(PROV_R_BAD_DECRYPT, "bad padding: a wrong key or IV, or damaged data");
static const struct reason reason_tls_setting =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "TLS records need padding, and a version that has CBC");

static size_t block_bytes(const struct cipher *cipher)
{
    const struct block_mode *mode = plain_inner(cipher);
    return mode->block_bytes;
}

size_t ecb_cbc_inner_bytes(const struct cipher *head)
{
    return block_mode_size(cipher_ops(head));
}

void ecb_cbc_setup(struct cipher *cipher)
{
    block_mode_init(plain_inner(cipher), cipher_ops(cipher), cipher->iv_len > 0);
}

uint8_t *ecb_cbc_live_iv(struct cipher *cipher, unsigned *num)
{
    struct block_mode *mode = plain_inner(cipher);
    *num = 0;
    return mode->chain;
}

/* Without an IV, CBC goes back to the last one given, if there was one. */
refusal ecb_cbc_init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                     size_t iv_len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct block_mode *mode = plain_inner(cipher);
    refusal reason = mode->chained ? plain_take_iv(cipher, iv, iv_len) : NULL;
    if (reason)
        return reason;
    cipher->encrypting = encrypting;
    block_mode_start(mode, self->has_iv ? self->iv : mode->chain);
    if (key) {
        cipher->has_key = true;
        copy_secret(self->key, key, cipher->key_len);
    }
    if (key || (cipher->has_key && mode->encrypting != encrypting))
        block_mode_set_key(mode, self->key, cipher->key_len, encrypting);
    return NULL;
}

refusal ecb_cbc_unbuffered(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                           const uint8_t *in, size_t len)
{
    if (!cipher->has_key)
        return &reason_no_key;
    refusal reason = len ? check_buffers(out, room, in, len) : NULL;
    if (reason)
        return reason;
    if (len & (block_bytes(cipher) - 1))
        return &reason_partial_block;
    *out_len = len;
    if (len > 0)
        block_mode_crypt(plain_inner(cipher), in, out, len);
    return NULL;
}

static refusal seal_record(struct cipher *cipher, uint8_t *record, size_t *out_len, size_t room,
                           size_t len)
{
    size_t padding = block_bytes(cipher) - len % block_bytes(cipher);
    if (room - len < padding)
        return &reason_short_output;
    memset(record + len, (int)padding - 1, padding);
    return ecb_cbc_unbuffered(cipher, record, out_len, room, record, len + padding);
}

/* The blocks of IV at the start of each record, or -1 if this version has no CBC. */
static int explicit_iv_blocks(unsigned tls_version)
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
        return 1;
    default:
        return -1;
    }
}

/* No peer ever sees the decoy, so one serves for all of a connection's records. */
static refusal lay_decoy_mac(struct plain_cipher *self)
{
    struct host *host = self->head.host;
    refusal reason = self->has_decoy_mac
                         ? NULL
                         : host->fill_random(host, self->decoy_mac, sizeof self->decoy_mac);
    self->has_decoy_mac = !reason;
    copy_secret(self->tls_mac, self->decoy_mac, sizeof self->tls_mac);
    return reason;
}

/* The content stays where it is, after any IV. With a MAC, its length is secret. */
static refusal open_record(struct plain_cipher *self, uint8_t *record, size_t *out_len, size_t len)
{
    const size_t mac_len = self->tls_mac_len, size = block_bytes(&self->head);
    if (explicit_iv_blocks(self->tls_version) < 0)
        return &reason_tls_setting;
    size_t skipped = size * (size_t)explicit_iv_blocks(self->tls_version);
    if (len % size || len <= skipped + mac_len)
        return &reason_tls_record;
    refusal reason = mac_len ? lay_decoy_mac(self) : NULL;
    if (reason)
        return reason;

    block_mode_crypt(plain_inner(&self->head), record, record, len);
    *out_len = tls_split_record(record + skipped, len - skipped, self->tls_mac, mac_len,
                                self->tls_version == SSL3_VERSION ? size : 0);
    self->has_tls_mac = mac_len > 0;
    if (self->has_tls_mac)
        return NULL;

    /*
     * Encrypt-then-MAC has already authenticated the record, so its padding is no secret. Without
     * the barrier, a compiler may test the length first, and so branch on it with a MAC too.
     */
    memory_barrier(out_len);
    return *out_len == len - skipped ? &reason_bad_padding : NULL;
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    if (!cipher->has_key)
        return &reason_no_key;
    if (self->tls_version) {
        if (self->unpadded)
            return &reason_tls_setting;
        if (!in || in != out || room < len)
            return &reason_tls_record;
        return cipher->encrypting ? seal_record(cipher, out, out_len, room, len)
                                  : open_record(self, out, out_len, len);
    }

    struct block_mode *mode = plain_inner(cipher);
    size_t yield = block_mode_yield(mode, len, !self->unpadded);
    if ((len && !in) || (yield && !out))
        return &reason_no_buffer;
    if (room < yield)
        return &reason_short_output;
    if (yield && len && starts_inside(out, in, len))
        return &reason_overlap;
    *out_len = yield;
    block_mode_update(mode, in, out, len, !self->unpadded);
    return NULL;
}

/* A decryption that fails here has used up its last block. */
static refusal final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct block_mode *mode = plain_inner(cipher);
    if (!cipher->has_key)
        return &reason_no_key;
    if (self->tls_version)
        return &reason_tls_record;
    /* Padded decryption may give nothing, and then it needs no buffer. */
    const bool gives_block =
        cipher->encrypting ? !self->unpadded || mode->held_len : self->unpadded && mode->held_len;
    if (gives_block && (!out || room < mode->block_bytes))
        return out ? &reason_short_output : &reason_no_buffer;

    refusal reason = NULL;
    uint8_t last[MAX_BLOCK_BYTES];
    enum block_result result = block_mode_finish(mode, last, out_len, !self->unpadded);
    if (*out_len && (!out || room < *out_len))
        reason = out ? &reason_short_output : &reason_no_buffer;
    else if (*out_len)
        block_store_partial(out, block_load(last), *out_len);
    wipe(last, sizeof last);
    clear_registers();
    return result == BLOCK_OK        ? reason
           : result == BLOCK_PARTIAL ? &reason_partial_block
                                     : &reason_bad_padding;
}

const struct cipher_rules ecb_cbc_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = ecb_cbc_inner_bytes,
    .setup = ecb_cbc_setup,
    .init = ecb_cbc_init,
    .update = update,
    .final = final,
    .unbuffered = ecb_cbc_unbuffered,
    .live_iv = ecb_cbc_live_iv,
    .takes_tls_records = true,
};
