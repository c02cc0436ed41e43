/* Reading and writing OSSL_PARAMs, which libcrypto would do if we linked it. */
#pragma once

#include <openssl/core.h>

#include "base/bytes.h"
#include "rules/reason.h"

/* `name` is a literal, so this unrolls into byte comparisons that mostly end at the first. */
INLINE bool param_is(const OSSL_PARAM *param, const char *name)
{
    enum { UNROLLED = 16 };
    size_t size = __builtin_strlen(name) + 1;
    UNROLL
    for (size_t i = 0; i < UNROLLED; i++)
        if (i < size && param->key[i] != name[i])
            return false;
    return size <= UNROLLED || strcmp(param->key + UNROLLED, name + UNROLLED) == 0;
}

/* EVP_CIPHER_CTX_ctrl() passes one parameter at a time. */
INLINE bool is_alone(const OSSL_PARAM params[], const char *name)
{
    return params && params[0].key && !params[1].key && param_is(params, name);
}

refusal param_read_any_number(const OSSL_PARAM *param, size_t *value);
refusal param_write_any_number(OSSL_PARAM *param, size_t value);

INLINE bool param_holds_unsigned(const OSSL_PARAM *param, size_t size)
{
    return param->data_type == OSSL_PARAM_UNSIGNED_INTEGER && param->data_size == size &&
           param->data;
}

/* Numbers are integers of any size, signed or not, or doubles, and never negative. */
INLINE refusal param_read_number(const OSSL_PARAM *param, size_t *value)
{
    unsigned narrow;
    if (param_holds_unsigned(param, sizeof narrow)) {
        memcpy(&narrow, param->data, sizeof narrow);
        *value = narrow;
    } else if (param_holds_unsigned(param, sizeof *value)) {
        memcpy(value, param->data, sizeof *value);
    } else {
        return param_read_any_number(param, value);
    }
    return NULL;
}

INLINE refusal param_write_number(OSSL_PARAM *param, size_t value)
{
    if (!param_holds_unsigned(param, sizeof value))
        return param_write_any_number(param, value);
    memcpy(param->data, &value, sizeof value);
    param->return_size = sizeof value;
    return NULL;
}

INLINE bool param_holds_octets(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_OCTET_STRING && param->data;
}

/* Whether it is one of these words, which have colons between them, in any letter case. */
bool param_holds_text(const OSSL_PARAM *param, const char *words);

/* These two lend the caller a pointer, if it asks for one. NULL data asks for the size alone. */
refusal param_write_octets(OSSL_PARAM *param, const uint8_t *bytes, size_t len);
refusal param_write_text(OSSL_PARAM *param, const char *text);

/* Answers each parameter that is named like known[i] with values[i]. Returns 1 or 0. */
int params_write_constants(OSSL_PARAM params[], const OSSL_PARAM known[], const size_t values[]);
