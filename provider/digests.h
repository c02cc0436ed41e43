/* What the dispatch tables of all digests share. */
#pragma once

#include "base/secret_memory.h"
#include "provider.h"

/* Newer than OpenSSL 3.0's headers. A core ignores the numbers that it does not know. */
enum { DIGEST_COPYCTX = 15, DIGEST_SERIALIZE = 16, DIGEST_DESERIALIZE = 17 };

OSSL_FUNC_digest_gettable_params_fn digest_gettable_constants;
int digest_get_constants(OSSL_PARAM params[], size_t block_bytes, size_t digest_bytes);

/* A digest's context is plain data. Returns NULL, having reported why, if `ops` is NULL too. */
void *digest_allocate(const struct provider *provider, const void *ops, size_t size);

/* Each file of digests has its own functions of these names. */
#define COMMON_DIGEST_ROWS                                                 \
    DISPATCH(OSSL_FUNC_DIGEST_UPDATE, digest_update, update),              \
        DISPATCH(OSSL_FUNC_DIGEST_FINAL, digest_final, final),             \
        DISPATCH(OSSL_FUNC_DIGEST_DUPCTX, digest_dupctx, copy_context),    \
        DISPATCH(OSSL_FUNC_DIGEST_FREECTX, digest_freectx, free_context),  \
        DISPATCH(OSSL_FUNC_DIGEST_GETTABLE_PARAMS, digest_gettable_params, \
                 digest_gettable_constants),                               \
    {                                                                      \
        DIGEST_COPYCTX, (void (*)(void))copy_into                          \
    }
