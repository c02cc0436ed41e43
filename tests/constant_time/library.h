/* The library context that the EVP workloads fetch from. */
#pragma once

#include <openssl/evp.h>

#include "catalogue.h"
#include "check.h"

extern OSSL_LIB_CTX *library; /* Until something is loaded, it is the process's own. */

/* Loads the shipped module with just the features that the kernel needs, and sees it picked. */
void load_tranche(const struct kernel_family *family, const struct kernel *kernel);
void load_stock(void);

bool is_built_on(const struct cipher_row *row, const struct kernel_family *family);

/* A call that must give this result. */
#define EXPECT(result, call)      \
    do {                          \
        int got;                  \
        WATCHED(got = (call));    \
        REQUIRE(got == (result)); \
    } while (0)
