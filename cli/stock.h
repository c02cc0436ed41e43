/* What OpenSSL's default provider does on this CPU. */
#pragma once

#include <stdbool.h>

#include "cpu/cpu.h"

/*
 * Which of CPU_AES, CPU_CLMUL and CPU_SSSE3 (any byte shuffle) it has found, after masks such as
 * OPENSSL_ia32cap.
 */
cpu_features stock_features(void);

/* False if this OpenSSL does not say which it has found. It is then taken to have none. */
bool stock_features_are_known(void);

/* Whether its code for an algorithm, such as "AES-128-GCM", indexes tables by secrets. */
bool stock_uses_tables(const char *algorithm);
