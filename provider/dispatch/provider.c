#include "dispatch/provider.h"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <stdlib.h>

#include "dispatch/offer.h"
#include "dispatch/params.h"

static void set_error(const struct provider *provider, uint32_t code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    UPCALL(provider, CORE_VSET_ERROR, core_vset_error)(provider->core, code, format, args);
    va_end(args);
}

int report(struct host *host, refusal reason)
{
    const struct provider *provider = provider_of(host);
    if (is_reported(host, reason)) {
        UPCALL(provider, CORE_NEW_ERROR, core_new_error)(provider->core);
        set_error(provider, ERR_PACK(ERR_LIB_PROV, 0, reason->code), "tranche: %s", reason->text);
    }
    return 0;
}

void *publish(_Atomic(void *) *slot, void *made)
{
    void *earlier = NULL;
    if (atomic_compare_exchange_strong(slot, &earlier, made))
        return made;
    free(made);
    return earlier;
}

/* It names every family's kernel, so to ask for it runs every self-test. */
static refusal get_build_info(struct provider *provider, OSSL_PARAM *param)
{
    char *text = atomic_load(&provider->build_info);
    if (!text) {
        text = malloc(DESCRIPTION_BYTES);
        refusal reason =
            text ? describe_picks(text, DESCRIPTION_BYTES, &provider->host, FAMILY_COUNT)
                 : &reason_no_memory;
        if (reason) {
            free(text);
            return reason;
        }
        text = publish(&provider->build_info, text);
    }
    return param_write_text(param, text);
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
    struct provider *provider = context;
    refusal reason = NULL;
    for (OSSL_PARAM *param = params; !reason && param && param->key; param++) {
        if (param_is(param, OSSL_PROV_PARAM_NAME))
            reason = param_write_text(param, "Tranche");
        else if (param_is(param, OSSL_PROV_PARAM_VERSION))
            reason = param_write_text(param, TRANCHE_VERSION);
        else if (param_is(param, OSSL_PROV_PARAM_BUILDINFO))
            reason = get_build_info(provider, param);
        else if (param_is(param, OSSL_PROV_PARAM_STATUS))
            reason = param_write_number(param, 1);
    }
    return outcome(&provider->host, reason);
}

/* OpenSSL asks again after `no_store`. */
static const OSSL_ALGORITHM *query_operation(void *context, int operation, int *no_store)
{
    const OSSL_ALGORITHM *offer = is_ever_offered(operation) ? offer_of(context, operation) : NULL;
    *no_store = is_ever_offered(operation) && !offer;
    return offer;
}

static void teardown(void *context)
{
    struct provider *provider = context;
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        free(atomic_load(&provider->offers[i]));
    free(atomic_load(&provider->build_info));
    free(provider);
}

static const OSSL_DISPATCH provider_functions[] = {
    DISPATCH(OSSL_FUNC_PROVIDER_TEARDOWN, provider_teardown, teardown),
    DISPATCH(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, provider_gettable_params, gettable_params),
    DISPATCH(OSSL_FUNC_PROVIDER_GET_PARAMS, provider_get_params, get_params),
    DISPATCH(OSSL_FUNC_PROVIDER_QUERY_OPERATION, provider_query_operation, query_operation),
    {0},
};

static unsigned release_of(const char *version)
{
    char *dot;
    unsigned long major = strtoul(version, &dot, 10);
    return OPENSSL_RELEASE((unsigned)major, (unsigned)strtoul(dot + (*dot == '.'), NULL, 10));
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *core,
                                                              const OSSL_DISPATCH *upcalls,
                                                              const OSSL_DISPATCH **functions,
                                                              void **context)
{
    const char *version = "", *disable = NULL, *algorithms = NULL;
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_CORE_VERSION, &version, 0),
        OSSL_PARAM_utf8_ptr("disable", &disable, 0),
        OSSL_PARAM_utf8_ptr("algorithms", &algorithms, 0),
        OSSL_PARAM_END,
    };
    if (!OSSL_FUNC_core_get_params(find_function(upcalls, OSSL_FUNC_CORE_GET_PARAMS))(core,
                                                                                      settings))
        return 0;

    struct provider *provider = malloc(sizeof *provider);
    if (!provider)
        return 0;
    *provider = (struct provider){
        .host = {.features = cpu_usable(disable),
                 .release = release_of(version),
                 .fill_random = stock_random},
        .core = core,
        .upcalls = upcalls,
    };
    make_choice(&provider->choice, algorithms, provider->host.features, provider->host.release,
                stderr);

    *functions = provider_functions;
    *context = provider;
    return 1;
}
