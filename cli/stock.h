/* What OpenSSL's default provider does on this CPU. */
#pragma once

#include <stdbool.h>

#include "cpu/cpu.h"

/*
 * Which of CPU_AES, CPU_CLMUL, CPU_SSSE3 (any byte shuffle) and CPU_FOREIGN_SM4 it has found, after
 * masks such as OPENSSL_ia32cap.
 */
cpu_features stock_features(void);

/* False if this OpenSSL does not say which it has found. It is then taken to have none. */
bool stock_features_are_known(void);

/* Its version, as OPENSSL_RELEASE() writes it. */
unsigned stock_release(void);
