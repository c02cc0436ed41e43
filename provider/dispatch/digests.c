#include "dispatch/digests.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <stdlib.h>

#include "dispatch/params.h"

const OSSL_PARAM *digest_gettable_constants(void *provider)
{
    (void)provider;
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_ALGID_ABSENT, NULL),
        OSSL_PARAM_END,
    };
    return gettable;
}

/* Without "algid-absent", CMS signatures would gain a NULL parameter. */
int digest_get_constants(OSSL_PARAM params[], size_t block_bytes, size_t digest_bytes)
{
    const size_t values[] = {block_bytes, digest_bytes, false, true};
    return params_write_constants(params, digest_gettable_constants(NULL), values);
}

void *digest_allocate(struct host *host, size_t size)
{
    void *context = malloc(size);
    if (UNLIKELY(!context))
        report(host, &reason_no_memory);
    return context;
}

const OSSL_DISPATCH *const digest_tables[DIGEST_COUNT] = {
    [DIGEST_SHA1] = sha1_functions,
    [DIGEST_SHA224] = sha224_functions,
    [DIGEST_SHA256] = sha256_functions,
    [DIGEST_AREION256_DM] = areion256_dm_functions,
    [DIGEST_AREION512_DM] = areion512_dm_functions,
    [DIGEST_AREION_MD] = areion_md_functions,
    [DIGEST_SIMPIRA256_DM] = simpira256_dm_functions,
    [DIGEST_AREION_SHA256] = areion_sha256_functions,
    [DIGEST_SIMPIRA_SHA256] = simpira_sha256_functions,
};
