#include "dispatch/plain.h"

static refusal set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    return param_is(param, OSSL_CIPHER_PARAM_KEYLEN) ? set_number(cipher, param, confirm_key_len)
                                                     : NULL;
}

static const OSSL_PARAM *settable(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_END,
    };
    return known;
}

const struct mode_dispatch wrap_dispatch = {&wrap_rules,    plain_get_param, set_param,
                                            plain_gettable, settable,        NULL};
const struct mode_dispatch des3_wrap_dispatch = {&des3_wrap_rules, PLAIN_PARAMS};
