#include "rules/xts.h"

#include <openssl/proverr.h>

#include "dispatch/plain.h"

#define XTS_STANDARD "xts_standard" /* Named in OpenSSL's headers from 3.2. */

static const struct reason reason_standard =
    REASON(PROV_R_FAILED_TO_SET_PARAMETER, "\"xts_standard\" is GB or IEEE");

static const OSSL_PARAM *settable_params(const struct cipher_row *row)
{
    static const OSSL_PARAM usual[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_END,
    };
    static const OSSL_PARAM with_two_tweaks[] = {
        OSSL_PARAM_utf8_string(XTS_STANDARD, NULL, 0),
        OSSL_PARAM_END,
    };
    return row->primitive->has_gb_tweak ? with_two_tweaks : usual;
}

/* In any letter case and any locale. `capitals` has only letters. */
static bool text_is(const OSSL_PARAM *param, const char *capitals)
{
    const char *text = param->data;
    const size_t len = strnlen(text, param->data_size);
    for (size_t i = 0; i < len; i++)
        if (!capitals[i] || (text[i] & ~('a' - 'A')) != capitals[i])
            return false;
    return capitals[len] == '\0';
}

static refusal set_standard(struct xts *xts, const OSSL_PARAM *param)
{
    if (param->data_type != OSSL_PARAM_UTF8_STRING)
        return &reason_unreported;
    if (!param->data || (!text_is(param, "GB") && !text_is(param, "IEEE")))
        return &reason_standard;
    xts->order = text_is(param, "GB") ? XTS_GB : XTS_IEEE;
    return NULL;
}

static refusal set_key_len(struct cipher *cipher, size_t len)
{
    return quietly(confirm_key_len(cipher, len));
}

static refusal set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (cipher->row->primitive->has_gb_tweak)
        return param_is(param, XTS_STANDARD) ? set_standard(xts_inner(cipher), param) : NULL;
    return param_is(param, OSSL_CIPHER_PARAM_KEYLEN) ? set_number(cipher, param, set_key_len)
                                                     : NULL;
}

const struct mode_dispatch xts_dispatch = {
    .rules = &xts_rules,
    .get_param = plain_get_param,
    .set_param = set_param,
    .gettable = plain_gettable,
    .settable = settable_params,
};
