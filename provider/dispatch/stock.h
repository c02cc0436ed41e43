/*
 * The default provider of the same library context, reached through the core's upcalls and so with
 * no link to libcrypto. The context keeps a provider until it is freed itself, even one that has
 * been unloaded, so what is found here stays valid.
 */
#pragma once

#include <openssl/core_dispatch.h>
#include <stdatomic.h>

#include "rules/host.h"

struct provider;

struct stock {
    _Atomic(void *) context;
    _Atomic(OSSL_FUNC_provider_query_operation_fn *) query; /* NULL until it is found. */
};

/* Its algorithms, or NULL if it has none of this kind or has not been loaded. */
const OSSL_ALGORITHM *stock_algorithms(struct provider *provider, int operation);

/* The one among those that has the first of `names`, or NULL. `algorithms` may be NULL. */
const OSSL_ALGORITHM *find_algorithm(const OSSL_ALGORITHM *algorithms, const char *names);

/* What its functions take as their provider. Only after stock_algorithms() has given some. */
void *stock_context(struct provider *provider);

/* For struct host. */
refusal stock_random(struct host *host, uint8_t *bytes, size_t len);
