#include "dispatch/siv.h"

#include "rules/siv.h"

const OSSL_PARAM *siv_gettable_params(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_AEAD_TAGLEN, NULL),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, 0),
        OSSL_PARAM_END,
    };
    return gettable;
}

const OSSL_PARAM *siv_settable_params(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_SPEED, NULL),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, 0),
        OSSL_PARAM_END,
    };
    return settable;
}

static refusal get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (param_is(param, OSSL_CIPHER_PARAM_AEAD_TAG) &&
        param->data_type == OSSL_PARAM_OCTET_STRING) {
        param->return_size = SIV_TAG_BYTES;
        return siv_cipher_get_tag((struct siv_cipher *)cipher, param->data, param->data_size);
    }
    if (param_is(param, OSSL_CIPHER_PARAM_KEYLEN))
        return param_write_number(param, cipher->key_len);
    if (param_is(param, OSSL_CIPHER_PARAM_AEAD_TAGLEN))
        return param_write_number(param, SIV_TAG_BYTES);
    return NULL;
}

static refusal set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (param_is(param, OSSL_CIPHER_PARAM_AEAD_TAG))
        return param->data_type == OSSL_PARAM_OCTET_STRING || cipher->encrypting
                   ? siv_cipher_set_tag((struct siv_cipher *)cipher, param->data, param->data_size)
                   : &reason_param_unreadable;
    if (param_is(param, OSSL_CIPHER_PARAM_SPEED))
        return set_number(cipher, param, siv_cipher_set_speed);
    if (param_is(param, OSSL_CIPHER_PARAM_KEYLEN))
        return set_number(cipher, param, confirm_key_len_quietly);
    return NULL;
}

const struct mode_dispatch siv_dispatch = {
    .rules = &siv_rules,
    .get_param = get_param,
    .set_param = set_param,
    .gettable = siv_gettable_params,
    .settable = siv_settable_params,
};
