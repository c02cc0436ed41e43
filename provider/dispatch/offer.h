/* The lists of algorithms that the provider registers. */
#pragma once

#include "dispatch/choice.h"
#include "dispatch/table.h"

/*
 * A program's own query on `provider`, such as stunnel's "provider!=fips", cancels a config's
 * "?provider=tranche". It leaves a preference for the second property alone.
 */
#define OUR_PROPERTIES "provider=tranche,tranche.preferred=yes"

struct provider;

/*
 * One allocation, which starts with the list. NULL for lack of memory, or if there is nothing to
 * offer of this kind for now.
 */
OSSL_ALGORITHM *make_offer(struct provider *provider, int operation);
