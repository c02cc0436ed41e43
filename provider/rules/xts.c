#include "rules/xts.h"

#include <openssl/proverr.h>

static const struct reason reason_equal_keys =
    REASON(PROV_R_XTS_DUPLICATED_KEYS, "the two halves of an XTS key must differ");
static const struct reason reason_short_unit =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "an XTS data unit has at least 16 bytes");
static const struct reason reason_long_unit =
    REASON(PROV_R_XTS_DATA_UNIT_IS_TOO_LARGE, "an XTS data unit has at most 2^20 blocks");

static size_t inner_bytes(const struct cipher *head)
{
    return xts_size(cipher_ops(head));
}

static void setup(struct cipher *cipher)
{
    xts_init(xts_inner(cipher), cipher_ops(cipher),
             cipher->row->primitive->has_gb_tweak ? XTS_GB : XTS_IEEE);
}

/*
 * SP 800-38E forbids equal keys for AES, and data that was stored under them must still be
 * readable. The IV and the direction are taken even if the key is refused.
 */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    refusal reason = plain_take_iv(cipher, iv, iv_len);
    if (reason)
        return reason;
    cipher->encrypting = encrypting;
    if (!key)
        return NULL;
    const size_t half = cipher->key_len / 2;
    if (encrypting && !cipher->row->primitive->has_gb_tweak && secrets_equal(key, key + half, half))
        return &reason_equal_keys;
    cipher->has_key = true;
    xts_set_keys(xts_inner(cipher), key, cipher->key_len, encrypting ? FORWARD : INVERSE);
    return NULL;
}

INLINE refusal check_unit(struct cipher *cipher, size_t len)
{
    if (UNLIKELY(!cipher->has_key))
        return &reason_no_key;
    if (UNLIKELY(!as_plain(cipher)->has_iv))
        return &reason_no_iv;
    return UNLIKELY(len < XTS_BLOCK_BYTES) ? &reason_short_unit : NULL;
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    struct xts *xts = xts_inner(cipher);
    refusal reason = check_unit(cipher, len);
    if (!reason)
        reason = check_buffers(out, room, in, len);
    if (UNLIKELY(reason))
        return reason;
    if (UNLIKELY(len > XTS_MAX_UNIT_BYTES))
        return &reason_long_unit;
    if (UNLIKELY(!xts_key_suits(cipher)))
        return &reason_key_direction;
    *out_len = len;
    xts_crypt(xts, as_plain(cipher)->iv, in, out, len);
    return NULL;
}

/* Here the default provider refuses a unit without a word. */
static refusal unbuffered(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                          const uint8_t *in, size_t len)
{
    if (UNLIKELY(check_unit(cipher, len) || !in || !out))
        return &reason_unreported;
    return update(cipher, out, out_len, room, in, len);
}

const struct cipher_rules xts_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = empty_final,
    .unbuffered = unbuffered,
    .live_iv = unchanging_iv,
};
