#include "dispatch/params.h"

#include "base/words.h"

static bool is_integer(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_INTEGER ||
           param->data_type == OSSL_PARAM_UNSIGNED_INTEGER;
}

static bool is_double(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_REAL && param->data_size == sizeof(double);
}

/* An integer's byte i, counting from the least significant. */
static uint8_t *digit(const OSSL_PARAM *param, size_t i)
{
    return (uint8_t *)param->data + (HOST_IS_BIG_ENDIAN ? param->data_size - 1 - i : i);
}

static bool is_negative(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_INTEGER && *digit(param, param->data_size - 1) >= 0x80;
}

refusal param_read_any_number(const OSSL_PARAM *param, size_t *value)
{
    if (!param->data || param->data_size == 0)
        return &reason_param_unreadable;
    if (is_double(param)) {
        double real;
        memcpy(&real, param->data, sizeof real);
        if (!(real >= 0 && real <= UINT32_MAX) || real != (uint32_t)real)
            return &reason_param_unreadable;
        *value = (uint32_t)real;
        return NULL;
    }
    if (!is_integer(param) || is_negative(param))
        return &reason_param_unreadable;

    size_t sum = 0;
    for (size_t i = param->data_size; i-- > 0;) {
        if (sum > SIZE_MAX >> 8)
            return &reason_param_unreadable;
        sum = sum << 8 | *digit(param, i);
    }
    *value = sum;
    return NULL;
}

refusal param_write_any_number(OSSL_PARAM *param, size_t value)
{
    if (!is_integer(param) && !is_double(param))
        return &reason_param_unwritable;
    param->return_size = param->data ? param->data_size : sizeof value;
    if (!param->data)
        return NULL;
    if (is_double(param)) {
        memcpy(param->data, &(double){(double)value}, sizeof(double));
        return NULL;
    }
    for (size_t i = 0; i < param->data_size; i++, value >>= 8)
        *digit(param, i) = (uint8_t)value;
    return value || param->data_size == 0 || is_negative(param) ? &reason_param_unwritable : NULL;
}

bool param_holds_text(const OSSL_PARAM *param, const char *words)
{
    if (param->data_type != OSSL_PARAM_UTF8_STRING || !param->data)
        return false;
    /* The default provider reads to the terminator, so programs get away with a size of 0. */
    size_t len = strnlen(param->data, param->data_size ? param->data_size : strlen(words) + 1);
    return word_is_among((struct word){param->data, len}, words);
}

static refusal write_string(OSSL_PARAM *param, unsigned copied_type, unsigned lent_type,
                            const void *string, size_t len)
{
    if (param->data_type != copied_type && param->data_type != lent_type)
        return &reason_param_unwritable;
    param->return_size = len;
    if (!param->data)
        return NULL;
    if (param->data_type == lent_type)
        memcpy(param->data, &string, sizeof string);
    else if (param->data_size < len)
        return &reason_param_unwritable;
    else if (len)
        memcpy(param->data, string, len);
    return NULL;
}

refusal param_write_octets(OSSL_PARAM *param, const uint8_t *bytes, size_t len)
{
    return write_string(param, OSSL_PARAM_OCTET_STRING, OSSL_PARAM_OCTET_PTR, bytes, len);
}

refusal param_write_text(OSSL_PARAM *param, const char *text)
{
    size_t len = strlen(text);
    if (param->data_type == OSSL_PARAM_UTF8_STRING && param->data && param->data_size > len)
        ((char *)param->data)[len] = '\0';
    return write_string(param, OSSL_PARAM_UTF8_STRING, OSSL_PARAM_UTF8_PTR, text, len);
}

int params_write_constants(OSSL_PARAM params[], const OSSL_PARAM known[], const size_t values[])
{
    for (OSSL_PARAM *param = params; param && param->key; param++)
        for (size_t i = 0; known[i].key; i++)
            if (strcmp(param->key, known[i].key) == 0 && param_write_number(param, values[i]))
                return 0;
    return 1;
}
