#include "dispatch/plain.h"

static refusal set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (param_is(param, OSSL_CIPHER_PARAM_IVLEN))
        return set_number(cipher, param, trivium_cipher_set_iv_len);
    return plain_set_param(cipher, param);
}

static const OSSL_PARAM *settable(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
        OSSL_PARAM_END,
    };
    return known;
}

const struct mode_dispatch trivium_dispatch = {
    .rules = &trivium_rules,
    .get_param = plain_get_param,
    .set_param = set_param,
    .gettable = plain_gettable,
    .settable = settable,
};
