/* OpenSSL's usual random generator, on Tranche's AES. */
#pragma once

#include "dispatch/table.h"

#define DRBG_NAME "CTR-DRBG"

/* `stock` is the default provider's table for that generator. */
void make_drbg_table(OSSL_DISPATCH table[MAX_FUNCTIONS], const OSSL_DISPATCH *stock);
