#include "dispatch/plain.h"

#include <limits.h>
#include <openssl/proverr.h>

#include "base/secret.h"
#include "vec/registers.h"

static const struct reason reason_seek =
    REASON(PROV_R_FAILED_TO_GET_PARAMETER,
           "\"num\" is a place in a block of CFB or OFB, and can otherwise only be reset to 0");
static const struct reason reason_tls_setting =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "TLS records need CBC, and a MAC of at most 64 bytes");

const OSSL_PARAM *plain_gettable(const struct cipher_row *row)
{
    static const OSSL_PARAM usual[] = {
        PLAIN_GETTABLE_ROWS,
        OSSL_PARAM_octet_ptr(OSSL_CIPHER_PARAM_TLS_MAC, NULL, 0),
        OSSL_PARAM_END,
    };
    static const OSSL_PARAM with_parity[] = {
        PLAIN_GETTABLE_ROWS,
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_RANDOM_KEY, NULL, 0),
        OSSL_PARAM_END,
    };
    return row->primitive->has_parity ? with_parity : usual;
}

const OSSL_PARAM *plain_settable(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_USE_BITS, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_TLS_VERSION, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_TLS_MAC_SIZE, NULL),
        OSSL_PARAM_END,
    };
    return settable;
}

static unsigned current_num(struct cipher *cipher)
{
    unsigned num;
    cipher->rules->live_iv(cipher, &num);
    return num;
}

/* The lowest bit of each byte makes its parity odd. */
static refusal get_random_key(struct cipher *cipher, OSSL_PARAM *param)
{
    /* EVP_CTRL_RAND_KEY passes on a size of 0 for a whole key. */
    if (!param_holds_octets(param) || (param->data_size && param->data_size < cipher->key_len))
        return &reason_param_unwritable;
    uint8_t *key = param->data;
    refusal reason = cipher->host->fill_random(cipher->host, key, cipher->key_len);
    for (size_t i = 0; !reason && i < cipher->key_len; i++) {
        unsigned folded = key[i] ^ key[i] >> 4;
        folded ^= folded >> 2;
        key[i] ^= ~(folded ^ folded >> 1) & 1;
    }
    clear_registers();
    return reason;
}

refusal plain_get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    struct plain_cipher *self = as_plain(cipher);
    if (param_is(param, OSSL_CIPHER_PARAM_IVLEN))
        return param_write_number(param, cipher->iv_len);
    if (param_is(param, OSSL_CIPHER_PARAM_KEYLEN))
        return param_write_number(param, cipher->key_len);
    if (param_is(param, OSSL_CIPHER_PARAM_PADDING))
        return param_write_number(param, !self->unpadded);
    if (param_is(param, OSSL_CIPHER_PARAM_NUM))
        return param_write_number(param, current_num(cipher));
    if (param_is(param, OSSL_CIPHER_PARAM_IV))
        return param_write_octets(param, self->iv, cipher->iv_len);
    if (param_is(param, OSSL_CIPHER_PARAM_UPDATED_IV))
        return param_write_octets(param, cipher->rules->live_iv(cipher, &(unsigned){0}),
                                  cipher->iv_len);
    if (param_is(param, OSSL_CIPHER_PARAM_TLS_MAC))
        return param->data_type != OSSL_PARAM_OCTET_PTR
                   ? &reason_param_unwritable
                   : param_write_octets(param, self->has_tls_mac ? self->tls_mac : NULL,
                                        self->tls_mac_len);
    if (param_is(param, OSSL_CIPHER_PARAM_RANDOM_KEY) && cipher->row->primitive->has_parity)
        return get_random_key(cipher, param);
    return NULL;
}

static refusal set_padding(struct cipher *cipher, size_t padding)
{
    as_plain(cipher)->unpadded = !padding;
    return NULL;
}

static refusal set_use_bits(struct cipher *cipher, size_t use_bits)
{
    as_plain(cipher)->counts_bits = use_bits && cipher->row->mode == MODE_CFB1;
    return NULL;
}

static refusal set_num(struct cipher *cipher, size_t num)
{
    if (num == current_num(cipher))
        return NULL;
    return cipher->rules->seek && cipher->rules->seek(cipher, num) ? NULL : &reason_seek;
}

static refusal set_tls_version(struct cipher *cipher, size_t version)
{
    if (version > UINT_MAX || (version && !cipher->rules->takes_tls_records))
        return &reason_tls_setting;
    as_plain(cipher)->tls_version = (unsigned)version;
    return NULL;
}

static refusal set_tls_mac_len(struct cipher *cipher, size_t len)
{
    if (len > TLS_MAX_MAC_BYTES)
        return &reason_tls_setting;
    as_plain(cipher)->tls_mac_len = (uint8_t)len;
    return NULL;
}

refusal plain_set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (param_is(param, OSSL_CIPHER_PARAM_PADDING))
        return set_number(cipher, param, set_padding);
    if (param_is(param, OSSL_CIPHER_PARAM_NUM))
        return set_number(cipher, param, set_num);
    if (param_is(param, OSSL_CIPHER_PARAM_USE_BITS))
        return set_number(cipher, param, set_use_bits);
    if (param_is(param, OSSL_CIPHER_PARAM_TLS_VERSION))
        return set_number(cipher, param, set_tls_version);
    if (param_is(param, OSSL_CIPHER_PARAM_TLS_MAC_SIZE))
        return set_number(cipher, param, set_tls_mac_len);
    return NULL;
}
