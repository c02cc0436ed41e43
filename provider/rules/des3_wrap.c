/* Triple-DES key wrap: each update is one whole key. With no output, it only tells the length. */
#include <openssl/proverr.h>

#include "modes/des3_wrap.h"
#include "rules/ecb_cbc.h"

static const struct reason reason_not_blocks =
    REASON(PROV_R_CIPHER_OPERATION_FAILED,
           "Triple-DES key wrap takes whole 8-byte blocks, and 24 bytes or more to unwrap");
static const struct reason reason_bad_checksum =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "the checksum is wrong: a wrong key, or damaged data");

static size_t inner_bytes(const struct cipher *head)
{
    return picked_ops(head->host, FAMILY_SHA1) ? ecb_cbc_inner_bytes(head) : 0;
}

static void setup(struct cipher *cipher)
{
    block_mode_init(plain_inner(cipher), cipher_ops(cipher), true);
}

/* It draws its own IVs. */
static refusal init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len)
{
    return iv && iv_len > 0 ? &reason_iv_length : ecb_cbc_init(cipher, encrypting, key, NULL, 0);
}

static refusal crypt_key(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t len)
{
    const struct sha_ops *sha1 = picked_ops(cipher->host, FAMILY_SHA1);
    refusal reason = cipher->has_key ? check_buffers(out, len, in, len) : &reason_no_key;
    if (reason)
        return reason;
    if (!cipher->encrypting)
        return des3_unwrap(plain_inner(cipher), sha1, in, out, len) ? NULL : &reason_bad_checksum;

    uint8_t iv[DES3_WRAP_BLOCK_BYTES];
    reason = cipher->host->fill_random(cipher->host, iv, sizeof iv);
    if (!reason)
        des3_wrap(plain_inner(cipher), sha1, iv, in, out, len);
    return reason;
}

/* EVP understates the room for a wrapped key, so only the input's length can be asked of it. */
static refusal process(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                       const uint8_t *in, size_t len)
{
    *out_len = 0;
    if (room < len)
        return &reason_short_output;
    if (len == 0 || len % DES3_WRAP_BLOCK_BYTES || len > SIZE_MAX / 2 ||
        (!cipher->encrypting && len <= DES3_WRAP_OVERHEAD))
        return &reason_not_blocks;
    refusal reason = out ? crypt_key(cipher, out, in, len) : NULL;
    if (!reason)
        *out_len = cipher->encrypting ? len + DES3_WRAP_OVERHEAD : len - DES3_WRAP_OVERHEAD;
    return reason;
}

static refusal update(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                      const uint8_t *in, size_t len)
{
    *out_len = 0;
    return len ? process(cipher, out, out_len, room, in, len) : NULL;
}

/* The default provider's EVP_Cipher() queues no error. */
static refusal unbuffered(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                          const uint8_t *in, size_t len)
{
    return quietly(process(cipher, out, out_len, room, in, len));
}

const struct cipher_rules des3_wrap_rules = {
    .own_bytes = sizeof(struct plain_cipher),
    .helpers = 1 << FAMILY_SHA1,
    .inner_bytes = inner_bytes,
    .setup = setup,
    .init = init,
    .update = update,
    .final = stream_final,
    .unbuffered = unbuffered,
    .live_iv = unchanging_iv,
};
