/* CFB, CFB8, CFB1 and OFB. */
#include "modes/feedback.h"
#include "rules/plain.h"

static size_t inner_bytes(const struct cipher *head)
{
    return feedback_size(cipher_ops(head));
}

static void setup(struct cipher *cipher)
{
    static const enum chain chains[MODE_COUNT] = {
        [MODE_CFB] = CHAIN_CFB,
        [MODE_CFB1] = CHAIN_CFB1,
        [MODE_CFB8] = CHAIN_CFB8,
        [MODE_OFB] = CHAIN_OFB,
    };
    struct feedback *mode = plain_inner(cipher);
    mode->cipher = cipher_ops(cipher);
    mode->chain = chains[cipher->row->mode];
}

/* Without an IV, the stream goes back to the last one given, if there was one. */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    struct feedback *mode = plain_inner(cipher);
    refusal reason = plain_take_iv(cipher, iv, iv_len);
    if (reason)
        return reason;
    cipher->encrypting = encrypting;
    mode->used = 0;
    if (as_plain(cipher)->has_iv)
        block_store(mode->iv, block_load(as_plain(cipher)->iv));
    if (key) {
        cipher->has_key = true;
        mode->cipher->set_key(mode->key_state, key, cipher->key_len, FORWARD);
    }
    return NULL;
}

/* A count of bits could overflow. */
static void crypt_bytes_as_bits(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t len)
{
    for (size_t now; len > 0; len -= now, in += now, out += now) {
        now = min_size(len, SIZE_MAX / 8);
        feedback_crypt(plain_inner(cipher), cipher->encrypting, in, out, 8 * now);
    }
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct feedback *mode = plain_inner(cipher);
    const bool counts_bits = as_plain(cipher)->counts_bits;
    if (!cipher->has_key)
        return &reason_no_key;
    refusal reason =
        len ? check_buffers(out, room, in, counts_bits ? (len - 1) / 8 + 1 : len) : NULL;
    if (reason)
        return reason;

    *out_len = len;
    if (mode->chain == CHAIN_CFB1 && !counts_bits)
        crypt_bytes_as_bits(cipher, out, in, len);
    else if (len > 0)
        feedback_crypt(mode, cipher->encrypting, in, out, len);
    return NULL;
}

static uint8_t *live_iv(struct cipher *cipher, unsigned *num)
{
    struct feedback *mode = plain_inner(cipher);
    *num = mode->used;
    return mode->iv;
}

static bool seek(struct cipher *cipher, size_t num)
{
    struct feedback *mode = plain_inner(cipher);
    if (num >= mode->cipher->block_bytes)
        return false;
    mode->used = (unsigned)num;
    return true;
}

const struct cipher_rules feedback_rules = {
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
