#include <openssl/proverr.h>

#include "dispatch/plain.h"
#include "modes/cts.h"

static const struct reason reason_variant =
    REASON(PROV_R_FAILED_TO_GET_PARAMETER, "\"cts_mode\" is CS1, CS2 or CS3");

static const char *const variant_names[] = {
    [CTS_CS1] = "CS1", [CTS_CS2] = "CS2", [CTS_CS3] = "CS3"};

static refusal get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (param_is(param, OSSL_CIPHER_PARAM_CTS_MODE))
        return param_write_text(param, variant_names[as_plain(cipher)->cts_variant]);
    return plain_get_param(cipher, param);
}

static refusal set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (!param_is(param, OSSL_CIPHER_PARAM_CTS_MODE))
        return plain_set_param(cipher, param);
    for (size_t i = 0; i < COUNT_OF(variant_names); i++) {
        if (param_holds_text(param, variant_names[i])) {
            as_plain(cipher)->cts_variant = (uint8_t)i;
            return NULL;
        }
    }
    return &reason_variant;
}

static const OSSL_PARAM *gettable(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM known[] = {
        PLAIN_GETTABLE_ROWS,
        OSSL_PARAM_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE, NULL, 0),
        OSSL_PARAM_END,
    };
    return known;
}

static const OSSL_PARAM *settable(const struct cipher_row *row)
{
    (void)row;
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL),
        OSSL_PARAM_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE, NULL, 0),
        OSSL_PARAM_END,
    };
    return known;
}

const struct mode_dispatch cts_dispatch = {&cts_rules, get_param, set_param,
                                           gettable,   settable,  NULL};
