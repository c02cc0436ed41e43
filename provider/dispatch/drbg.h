/* OpenSSL's usual random generator, on Tranche's AES. */
#pragma once

#include <openssl/core.h>

#define DRBG_NAME "CTR-DRBG"

/* Only where the default provider has that generator. */
extern const OSSL_DISPATCH drbg_functions[];
