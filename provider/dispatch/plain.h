/* The parameters that all ciphers without a tag share. */
#pragma once

#include "dispatch/cipher.h"
#include "rules/plain.h"

refusal plain_get_param(struct cipher *cipher, OSSL_PARAM *param);
refusal plain_set_param(struct cipher *cipher, const OSSL_PARAM *param);
const OSSL_PARAM *plain_gettable(const struct cipher_row *row);
const OSSL_PARAM *plain_settable(const struct cipher_row *row);

#define PLAIN_PARAMS                                                                        \
    .get_param = plain_get_param, .set_param = plain_set_param, .gettable = plain_gettable, \
    .settable = plain_settable

/* The rows that start every list of what can be read. */
#define PLAIN_GETTABLE_ROWS                                     \
    OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),          \
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),       \
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL),       \
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL),           \
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, NULL, 0), \
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0)
