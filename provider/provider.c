#include "provider.h"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <stdlib.h>

#include "params.h"
#include "shorthash/shorthash.h"
#include "trivium/trivium.h"

static void set_error(const struct provider *provider, uint32_t code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    provider->vset_error(provider->core, code, format, args);
    va_end(args);
}

int report(const struct provider *provider, enum reason reason)
{
    const struct reason_report *entry = &reason_reports[reason];
    if (entry->code) {
        provider->new_error(provider->core);
        set_error(provider, ERR_PACK(ERR_LIB_PROV, 0, entry->code), "tranche: %s", entry->text);
    }
    return 0;
}

static const OSSL_PARAM *gettable_params(void *provider)
{
    (void)provider;
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    return gettable;
}

static int get_params(void *context, OSSL_PARAM params[])
{
    const struct provider *provider = context;
    enum reason reason = REASON_NONE;
    for (OSSL_PARAM *param = params; !reason && param && param->key; param++) {
        if (param_is(param, OSSL_PROV_PARAM_NAME))
            reason = param_write_text(param, "Tranche");
        else if (param_is(param, OSSL_PROV_PARAM_VERSION))
            reason = param_write_text(param, TRANCHE_VERSION);
        else if (param_is(param, OSSL_PROV_PARAM_BUILDINFO))
            reason = param_write_text(param, provider->build_info);
        else if (param_is(param, OSSL_PROV_PARAM_STATUS))
            reason = param_write_number(param, 1);
    }
    return outcome(provider, reason);
}

static const OSSL_ALGORITHM *query_operation(void *context, int operation, int *no_store)
{
    const struct provider *provider = context;
    *no_store = 0;
    return operation == OSSL_OP_CIPHER   ? provider->offer.ciphers
           : operation == OSSL_OP_DIGEST ? provider->offer.digests
                                         : NULL;
}

static const OSSL_DISPATCH provider_functions[] = {
    DISPATCH(OSSL_FUNC_PROVIDER_TEARDOWN, provider_teardown, free),
    DISPATCH(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, provider_gettable_params, gettable_params),
    DISPATCH(OSSL_FUNC_PROVIDER_GET_PARAMS, provider_get_params, get_params),
    DISPATCH(OSSL_FUNC_PROVIDER_QUERY_OPERATION, provider_query_operation, query_operation),
    {0},
};

static const OSSL_DISPATCH *find_upcall(const OSSL_DISPATCH *upcalls, int id)
{
    while (upcalls->function_id != 0 && upcalls->function_id != id)
        upcalls++;
    return upcalls;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *core,
                                                              const OSSL_DISPATCH *upcalls,
                                                              const OSSL_DISPATCH **functions,
                                                              void **context)
{
    char *disable = NULL, *algorithms = NULL;
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_ptr("disable", &disable, 0),
        OSSL_PARAM_utf8_ptr("algorithms", &algorithms, 0),
        OSSL_PARAM_END,
    };
    if (!OSSL_FUNC_core_get_params(find_upcall(upcalls, OSSL_FUNC_CORE_GET_PARAMS))(core, settings))
        return 0;

    struct provider *provider = malloc(sizeof *provider);
    if (!provider)
        return 0;
    provider->core = core;
    provider->new_error = OSSL_FUNC_core_new_error(find_upcall(upcalls, OSSL_FUNC_CORE_NEW_ERROR));
    provider->vset_error =
        OSSL_FUNC_core_vset_error(find_upcall(upcalls, OSSL_FUNC_CORE_VSET_ERROR));

    cpu_features features = cpu_usable(disable);
    provider->picks = pick_standard_kernels(features);
    provider->picks.trivium = kernel_pick(&trivium_family, features, NULL);
    provider->picks.shorthash = kernel_pick(&shorthash_family, features, NULL);
    describe_picks(provider->build_info, &provider->picks);
    make_offer(&provider->offer, algorithms, features, stderr);

    *functions = provider_functions;
    *context = provider;
    return 1;
}
