/* What the dispatch tables of all digests share. */
#pragma once

#include "base/secret_memory.h"
#include "dispatch/provider.h"
#include "rules/counting.h"

/* Newer than OpenSSL 3.0's headers. A core ignores the numbers that it does not know. */
enum { DIGEST_COPYCTX = 15, DIGEST_SERIALIZE = 16, DIGEST_DESERIALIZE = 17 };

OSSL_FUNC_digest_gettable_params_fn digest_gettable_constants;
int digest_get_constants(OSSL_PARAM params[], size_t block_bytes, size_t digest_bytes);

extern const OSSL_DISPATCH *const digest_tables[DIGEST_COUNT];

/* sha_digests.c */
extern const OSSL_DISPATCH sha1_functions[], sha224_functions[], sha256_functions[];

/* short_digests.c */
extern const OSSL_DISPATCH areion256_dm_functions[], areion512_dm_functions[];
extern const OSSL_DISPATCH areion_md_functions[], simpira256_dm_functions[];
extern const OSSL_DISPATCH areion_sha256_functions[], simpira_sha256_functions[];

/* A digest's context is plain data. Each of these returns NULL once it has reported why. */
void *digest_allocate(struct host *host, size_t size);

INLINE const void *digest_ops(struct host *host, enum digest digest)
{
    const void *ops;
    note_digest(digest);
    outcome(host, need_ops(host, digest_catalogue[digest].primitive->family, &ops));
    return ops;
}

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
