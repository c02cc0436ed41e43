/* Key wrap: each update is one whole key. With no output, it only tells the most that it writes. */
#include <openssl/proverr.h>

#include "modes/wrap.h"
#include "rules/plain.h"

static const struct reason reason_not_units =
    REASON(PROV_R_INVALID_INPUT_LENGTH,
           "the input is not a whole number of 8-byte units, or is too short to have been wrapped");
static const struct reason reason_key_size =
    REASON(PROV_R_CIPHER_OPERATION_FAILED,
           "key wrap takes 16 bytes to 2 GiB, or with padding from 1 byte");
static const struct reason reason_bad_wrap =
    REASON(PROV_R_CIPHER_OPERATION_FAILED,
           "the integrity check failed: a wrong key or IV, or damaged data");

static const size_t max_key_bytes = (size_t)1 << 31; /* The default provider's. */

struct wrapping_key {
    bool is_for_wrapping;
    _Alignas(CACHE_LINE) uint8_t state[];
};

static size_t inner_bytes(const struct cipher *head)
{
    const struct block_ops *ops = cipher_ops(head);
    return sizeof(struct wrapping_key) + ops->key_state_bytes;
}

static void setup(struct cipher *cipher)
{
    (void)cipher;
}

static bool runs_forward(const struct cipher *cipher)
{
    return cipher->encrypting != mode_facts[cipher->row->mode].is_inverted;
}

static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    const struct block_ops *ops = cipher_ops(cipher);
    struct wrapping_key *inner = plain_inner(cipher);
    refusal reason = plain_take_iv(cipher, iv, iv_len);
    if (reason)
        return reason;
    cipher->encrypting = encrypting;
    if (key) {
        cipher->has_key = true;
        inner->is_for_wrapping = encrypting;
        ops->set_key(inner->state, key, cipher->key_len, runs_forward(cipher) ? FORWARD : INVERSE);
    }
    return NULL;
}

static refusal crypt_key(struct cipher *cipher, bool padded, uint8_t *out, size_t *out_len,
                         const uint8_t *in, size_t len)
{
    const struct block_ops *ops = cipher_ops(cipher);
    struct wrapping_key *inner = plain_inner(cipher);
    const size_t key_len = cipher->encrypting ? len : len - WRAP_UNIT_BYTES;
    if (!cipher->has_key)
        return &reason_no_key;
    if (inner->is_for_wrapping != cipher->encrypting)
        return &reason_key_direction;
    if (padded ? len >= max_key_bytes : key_len < 2 * WRAP_UNIT_BYTES || key_len > max_key_bytes)
        return &reason_key_size;

    const struct wrap wrap = {
        .cipher = runs_forward(cipher) ? ops->encrypt : ops->decrypt,
        .key_state = inner->state,
        .padded = padded,
        .iv = as_plain(cipher)->has_iv ? as_plain(cipher)->iv : NULL,
    };
    if (cipher->encrypting)
        wrap_key(&wrap, in, out, len);
    else
        *out_len = unwrap_key(&wrap, in, out, len);
    return *out_len ? NULL : &reason_bad_wrap;
}

/* EVP understates the room for a padded key, so only the input's length can be asked of it. */
static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    const bool padded = cipher->iv_len < WRAP_UNIT_BYTES;
    *out_len = 0;
    if (len == 0)
        return NULL;
    if (room < len)
        return &reason_short_output;
    if (!in)
        return &reason_unreported;
    if ((len % WRAP_UNIT_BYTES && !(padded && cipher->encrypting)) ||
        (!cipher->encrypting && len < 2 * WRAP_UNIT_BYTES))
        return &reason_not_units;

    size_t most = cipher->encrypting ? round_up(len, WRAP_UNIT_BYTES) + WRAP_UNIT_BYTES
                                     : len - WRAP_UNIT_BYTES;
    refusal reason = out ? crypt_key(cipher, padded, out, &most, in, len) : NULL;
    *out_len = reason ? 0 : most;
    return reason;
}

const struct cipher_rules wrap_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = empty_final,
    .live_iv = unchanging_iv,
};
