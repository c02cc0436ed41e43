#include <openssl/proverr.h>

#include "rules/plain.h"
#include "trivium/trivium.h"
#include "vec/registers.h"

static const struct reason reason_trivium_iv_length =
    REASON(PROV_R_INVALID_IV_LENGTH, "Trivium takes an IV of 4, 8 or 10 bytes");

/* The stream starts with its first byte, since the key and the IV may come in either order. */
struct keyed_trivium {
    struct trivium stream;
    uint8_t key[TRIVIUM_KEY_BYTES];
    bool running;
};

static size_t inner_bytes(const struct cipher *head)
{
    (void)head;
    return sizeof(struct keyed_trivium);
}

static void setup(struct cipher *cipher)
{
    struct keyed_trivium *inner = plain_inner(cipher);
    *inner = (struct keyed_trivium){.stream.ops = cipher_ops(cipher)};
}

static void discard_iv(struct cipher *cipher)
{
    struct keyed_trivium *inner = plain_inner(cipher);
    ((struct plain_cipher *)cipher)->has_iv = inner->running = false;
}

refusal trivium_cipher_set_iv_len(struct cipher *cipher, size_t len)
{
    if (!trivium_takes_iv_length(len))
        return &reason_trivium_iv_length;
    if (len != cipher->iv_len)
        discard_iv(cipher);
    cipher->iv_len = (uint8_t)len;
    return NULL;
}

/* A key alone cannot restart a stream: were it the same key, the keystream would repeat. */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct keyed_trivium *inner = plain_inner(cipher);
    if (iv && !trivium_takes_iv_length(iv_len))
        return &reason_trivium_iv_length;
    cipher->encrypting = encrypting;
    if (iv) {
        block_store(self->iv, block_load_partial(iv, iv_len));
        cipher->iv_len = (uint8_t)iv_len;
        self->has_iv = true;
        inner->running = false;
    }
    if (key) {
        if (inner->running)
            discard_iv(cipher);
        inner->stream = (struct trivium){.ops = inner->stream.ops};
        memcpy(inner->key, key, sizeof inner->key);
        cipher->has_key = true;
        clear_registers();
    }
    return NULL;
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct plain_cipher *self = (struct plain_cipher *)cipher;
    struct keyed_trivium *inner = plain_inner(cipher);
    if (!cipher->has_key || !self->has_iv)
        return cipher->has_key ? &reason_no_iv : &reason_no_key;
    *out_len = 0;
    if (len == 0)
        return NULL;
    refusal reason = check_buffers(out, room, in, len);
    if (reason)
        return reason;

    if (!inner->running)
        inner->running =
            trivium_init(&inner->stream, inner->stream.ops, inner->key, self->iv, cipher->iv_len);
    if (!trivium_update(&inner->stream, out, in, len))
        return &reason_too_much_data;
    *out_len = len;
    return NULL;
}

const struct cipher_rules trivium_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = stream_final,
    .unbuffered = update,
    .live_iv = unchanging_iv,
};
