#include "rules/gcm_siv.h"

#include "dispatch/siv.h"

static refusal get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    struct gcm_siv_cipher *self = (struct gcm_siv_cipher *)cipher;
    if (param_is(param, OSSL_CIPHER_PARAM_AEAD_TAG) &&
        param->data_type == OSSL_PARAM_OCTET_STRING) {
        param->return_size = GCM_SIV_TAG_BYTES;
        return gcm_siv_cipher_get_tag(self, param->data, param->data_size);
    }
    if (param_is(param, OSSL_CIPHER_PARAM_KEYLEN))
        return param_write_number(param, cipher->key_len);
    if (param_is(param, OSSL_CIPHER_PARAM_AEAD_TAGLEN))
        return param_write_number(param, GCM_SIV_TAG_BYTES);
    return NULL;
}

static refusal set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    struct gcm_siv_cipher *self = (struct gcm_siv_cipher *)cipher;
    if (param_is(param, OSSL_CIPHER_PARAM_AEAD_TAG))
        return param->data_type == OSSL_PARAM_OCTET_STRING
                   ? gcm_siv_cipher_set_tag(self, param->data, param->data_size)
                   : &reason_param_unreadable;
    if (param_is(param, OSSL_CIPHER_PARAM_SPEED))
        return set_number(cipher, param, gcm_siv_cipher_set_speed);
    if (param_is(param, OSSL_CIPHER_PARAM_KEYLEN))
        return set_number(cipher, param, confirm_key_len);
    return NULL;
}

const struct mode_dispatch gcm_siv_dispatch = {
    .rules = &gcm_siv_rules,
    .get_param = get_param,
    .set_param = set_param,
    .gettable = siv_gettable_params,
    .settable = siv_settable_params,
};
