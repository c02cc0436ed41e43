/* PBKDF2, quicker for SHA-1 and SHA-256 and otherwise the default provider's. */
#pragma once

#include <openssl/core.h>

#define PBKDF2_NAME "PBKDF2"

/* Only where the default provider has it. */
extern const OSSL_DISPATCH pbkdf2_functions[];
