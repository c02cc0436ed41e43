#include "library.h"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "modes/gcm_kernel.h"
#include "rules/host.h"

OSSL_LIB_CTX *library;

static void new_library(void)
{
    OSSL_LIB_CTX_free(library);
    library = OSSL_LIB_CTX_new();
    REQUIRE(library);
    ERR_clear_error(); /* The queue is allocated on first use, which would be watched. */
}

void load_stock(void)
{
    new_library();
    REQUIRE(OSSL_PROVIDER_load(library, "default"));
}

static void require_picked(const struct kernel_family *family, const struct kernel *kernel)
{
    const char *picks;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &picks, 0),
                           OSSL_PARAM_END};
    REQUIRE(OSSL_PROVIDER_available(library, "tranche"));
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(library, "tranche");
    REQUIRE(provider && OSSL_PROVIDER_get_params(provider, params));

    char all[2048], wanted[64];
    snprintf(all, sizeof all, " %s ", picks);
    snprintf(wanted, sizeof wanted, " %s=%s ", family->name, kernel->name);
    if (!strstr(all, wanted))
        fprintf(stderr, "wanted%sbut the provider has %s\n", wanted, picks);
    REQUIRE(strstr(all, wanted));
    OSSL_PROVIDER_unload(provider);
}

void load_tranche(const struct kernel_family *family, const struct kernel *kernel)
{
    static const char *const switches[] = {"simd", "ssse3", "avx2",   "avx512", "aes",
                                           "vaes", "clmul", "vclmul", "sha",    "gfni"};
    int config = memfd_create("openssl.cnf", 0);
    dprintf(config,
            "openssl_conf = init\n[init]\nproviders = providers\n[providers]\ntranche = tranche\n"
            "[tranche]\nmodule = %s\nactivate = 1\nalgorithms = all\ndisable = ,",
            BUILT_MODULE);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (!(cpu_parse_disable(switches[i], "switches", stderr) & kernel->needs))
            dprintf(config, " %s", switches[i]);

    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", config);
    unsetenv("TRANCHE_DISABLE");
    new_library();
    REQUIRE(OSSL_LIB_CTX_load_config(library, path));
    close(config);
    require_picked(family, kernel);
}

bool is_built_on(const struct cipher_row *row, const struct kernel_family *family)
{
    if (family == &ghash_family)
        return row->mode == MODE_GCM || row->mode == MODE_GCM_SIV;
    if (family == &gcm_family)
        return row->mode == MODE_GCM && row->primitive->has_fused_gcm;
    return family == kernel_families[row->primitive->family];
}
