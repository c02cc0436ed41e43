/*
 * From OpenSSL 3.5, the default provider's CTR-DRBG takes its AES from its own provider, whatever
 * the config prefers. Its logic is right, so it is offered again here, and told to prefer ours.
 * Every other call goes straight through.
 */
#include "dispatch/drbg.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <stdlib.h>

#include "dispatch/params.h"
#include "dispatch/provider.h"
#include "rules/counting.h"

/* The functions are not kept in a global: a process may hold two copies of libcrypto. */
struct drbg {
    void *stock;
    struct host *host;
    OSSL_DISPATCH functions[OSSL_FUNC_RAND_GET_SEED + 1]; /* By id. */
};

#define STOCK(drbg, ID, name) OSSL_FUNC_rand_##name(&(drbg)->functions[OSSL_FUNC_RAND_##ID])

static const OSSL_DISPATCH *stock_function(struct provider *provider, int id)
{
    const OSSL_ALGORITHM *generators = stock_algorithms(provider, OSSL_OP_RAND);
    return find_function(find_algorithm(generators, DRBG_NAME)->implementation, id);
}

static void *new_context(void *context, void *parent, const OSSL_DISPATCH *parent_functions)
{
    struct provider *provider = context;
    struct drbg *self = malloc(sizeof *self);
    if (!self) {
        report(&provider->host, &reason_no_memory);
        return NULL;
    }
    self->host = &provider->host;
    for (int id = 0; id < (int)COUNT_OF(self->functions); id++)
        self->functions[id] = *stock_function(provider, id);
    self->stock = STOCK(self, NEWCTX, newctx)(stock_context(provider), parent, parent_functions);
    if (self->stock)
        return self;
    free(self);
    return NULL;
}

static void free_context(void *context)
{
    struct drbg *self = context;
    if (self)
        STOCK(self, FREECTX, freectx)(self->stock);
    free(self);
}

/*
 * A copy of the parameters, to be freed, that prefers our cipher unless they bring a query of their
 * own. NULL, having reported it, for lack of memory.
 */
static OSSL_PARAM *preferring_ours(const struct drbg *self, const OSSL_PARAM params[])
{
    static char preference[] = "?provider=tranche";
    size_t count = 0;
    bool has_query = false;
    for (; params && params[count].key; count++)
        has_query |= param_is(&params[count], OSSL_DRBG_PARAM_PROPERTIES);

    OSSL_PARAM *copy = calloc(count + 2, sizeof *copy);
    if (!copy) {
        report(self->host, &reason_no_memory);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        copy[i] = params[i];
    if (!has_query)
        copy[count] = (OSSL_PARAM)OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_PROPERTIES, preference,
                                                         sizeof preference - 1);
    return copy;
}

static int instantiate(void *context, unsigned strength, int resists_prediction,
                       const uint8_t *personal, size_t personal_len, const OSSL_PARAM params[])
{
    struct drbg *self = context;
    OSSL_PARAM *ours = preferring_ours(self, params);
    const size_t ticket = begin_making_generator();
    int result =
        ours && STOCK(self, INSTANTIATE, instantiate)(self->stock, strength, resists_prediction,
                                                      personal, personal_len, ours);
    end_making_generator(ticket);
    free(ours);
    return result;
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    struct drbg *self = context;
    OSSL_PARAM *ours = preferring_ours(self, params);
    const size_t ticket = begin_making_generator();
    int result = ours && STOCK(self, SET_CTX_PARAMS, set_ctx_params)(self->stock, ours);
    end_making_generator(ticket);
    free(ours);
    return result;
}

static int get_params(void *context, OSSL_PARAM params[])
{
    struct drbg *self = context;
    return STOCK(self, GET_CTX_PARAMS, get_ctx_params)(self->stock, params);
}

static const OSSL_PARAM *known_params(struct drbg *self, struct provider *provider, int id)
{
    return OSSL_FUNC_rand_gettable_ctx_params(stock_function(provider, id))(
        self ? self->stock : NULL, stock_context(provider));
}

static const OSSL_PARAM *gettable(void *context, void *provider)
{
    return known_params(context, provider, OSSL_FUNC_RAND_GETTABLE_CTX_PARAMS);
}

static const OSSL_PARAM *settable(void *context, void *provider)
{
    return known_params(context, provider, OSSL_FUNC_RAND_SETTABLE_CTX_PARAMS);
}

static int generate(void *context, uint8_t *out, size_t len, unsigned strength,
                    int resists_prediction, const uint8_t *more, size_t more_len)
{
    struct drbg *self = context;
    return STOCK(self, GENERATE, generate)(self->stock, out, len, strength, resists_prediction,
                                           more, more_len);
}

static int reseed(void *context, int resists_prediction, const uint8_t *entropy, size_t entropy_len,
                  const uint8_t *more, size_t more_len)
{
    struct drbg *self = context;
    return STOCK(self, RESEED, reseed)(self->stock, resists_prediction, entropy, entropy_len, more,
                                       more_len);
}

static size_t get_seed(void *context, uint8_t **seed, int entropy, size_t min_len, size_t max_len,
                       int resists_prediction, const uint8_t *more, size_t more_len)
{
    struct drbg *self = context;
    return STOCK(self, GET_SEED, get_seed)(self->stock, seed, entropy, min_len, max_len,
                                           resists_prediction, more, more_len);
}

static int uninstantiate(void *context)
{
    struct drbg *self = context;
    return STOCK(self, UNINSTANTIATE, uninstantiate)(self->stock);
}

static int verify_zeroization(void *context)
{
    struct drbg *self = context;
    return STOCK(self, VERIFY_ZEROIZATION, verify_zeroization)(self->stock);
}

static int enable_locking(void *context)
{
    struct drbg *self = context;
    return STOCK(self, ENABLE_LOCKING, enable_locking)(self->stock);
}

static int lock(void *context)
{
    struct drbg *self = context;
    return STOCK(self, LOCK, lock)(self->stock);
}

static void unlock(void *context)
{
    struct drbg *self = context;
    STOCK(self, UNLOCK, unlock)(self->stock);
}

static const OSSL_DISPATCH functions[] = {
    DISPATCH(OSSL_FUNC_RAND_NEWCTX, rand_newctx, new_context),
    DISPATCH(OSSL_FUNC_RAND_FREECTX, rand_freectx, free_context),
    DISPATCH(OSSL_FUNC_RAND_INSTANTIATE, rand_instantiate, instantiate),
    DISPATCH(OSSL_FUNC_RAND_UNINSTANTIATE, rand_uninstantiate, uninstantiate),
    DISPATCH(OSSL_FUNC_RAND_GENERATE, rand_generate, generate),
    DISPATCH(OSSL_FUNC_RAND_RESEED, rand_reseed, reseed),
    DISPATCH(OSSL_FUNC_RAND_ENABLE_LOCKING, rand_enable_locking, enable_locking),
    DISPATCH(OSSL_FUNC_RAND_LOCK, rand_lock, lock),
    DISPATCH(OSSL_FUNC_RAND_UNLOCK, rand_unlock, unlock),
    DISPATCH(OSSL_FUNC_RAND_GETTABLE_CTX_PARAMS, rand_gettable_ctx_params, gettable),
    DISPATCH(OSSL_FUNC_RAND_SETTABLE_CTX_PARAMS, rand_settable_ctx_params, settable),
    DISPATCH(OSSL_FUNC_RAND_GET_CTX_PARAMS, rand_get_ctx_params, get_params),
    DISPATCH(OSSL_FUNC_RAND_SET_CTX_PARAMS, rand_set_ctx_params, set_params),
    DISPATCH(OSSL_FUNC_RAND_VERIFY_ZEROIZATION, rand_verify_zeroization, verify_zeroization),
    DISPATCH(OSSL_FUNC_RAND_GET_SEED, rand_get_seed, get_seed),
    {OSSL_FUNC_RAND_CLEAR_SEED, NULL},
    {0},
};

/*
 * Up to 3.0.7 and in 3.1.0, a child generator calls its parent's clear_seed with its own context.
 * The default provider's makes no use of that, so it is offered as it is.
 */
void make_drbg_table(OSSL_DISPATCH table[MAX_FUNCTIONS], const OSSL_DISPATCH *stock)
{
    const OSSL_DISPATCH overrides[] = {*find_function(stock, OSSL_FUNC_RAND_CLEAR_SEED), {0}};
    copy_table(table, functions, overrides);
}
