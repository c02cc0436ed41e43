/* SIV and GCM-SIV have the same parameters. */
#pragma once

#include "dispatch/cipher.h"

const OSSL_PARAM *siv_gettable_params(const struct cipher_row *row);
const OSSL_PARAM *siv_settable_params(const struct cipher_row *row);
