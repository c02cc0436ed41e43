/* The lists of algorithms that the provider registers. */
#pragma once

#include <openssl/core.h>
#include <stdbool.h>

struct provider;

bool is_ever_offered(int operation);

/*
 * For such an operation. A list is made when it is first asked for, since the default provider may
 * be loaded after us. NULL if it cannot be made yet: for lack of memory, or of that provider.
 */
const OSSL_ALGORITHM *offer_of(struct provider *provider, int operation);
