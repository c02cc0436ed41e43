#include "dispatch/offer.h"

#include <stdlib.h>

#include "dispatch/cipher.h"
#include "dispatch/digests.h"

/* Room for `most` algorithms and the end of the list, and after those a table for each. */
struct offer {
    OSSL_ALGORITHM *list;
    OSSL_DISPATCH (*tables)[MAX_FUNCTIONS];
    size_t count;
};

static struct offer new_offer(size_t most)
{
    struct offer offer = {0};
    offer.list = calloc(1, (most + 1) * sizeof *offer.list + most * sizeof *offer.tables);
    if (offer.list)
        offer.tables = (void *)(offer.list + most + 1);
    return offer;
}

static void add(struct offer *offer, const char *names, const OSSL_DISPATCH *table)
{
    offer->list[offer->count++] = (OSSL_ALGORITHM){names, OUR_PROPERTIES, table, NULL};
}

/*
 * A standard algorithm takes the very names that the default provider gives it. If that lacks it,
 * the result is NULL: loading Tranche must not bring back what a distribution removed.
 */
static const char *names_to_offer(const OSSL_ALGORITHM *stock, const char *names,
                                  const struct primitive *primitive)
{
    if (!stock || !primitive->is_standard)
        return names;
    const OSSL_ALGORITHM *twin = find_algorithm(stock, names);
    return twin ? twin->algorithm_names : NULL;
}

static OSSL_ALGORITHM *offer_ciphers(struct provider *provider, const OSSL_ALGORITHM *stock)
{
    struct offer offer = new_offer(cipher_count);
    for (size_t i = 0; offer.list && i < cipher_count; i++) {
        const struct cipher_row *row = &cipher_catalogue[i];
        const char *names = names_to_offer(stock, row->names, row->primitive);
        if (!provider->choice.ciphers[i] || !names || !cipher_is_written(i))
            continue;
        make_cipher_table(offer.tables[offer.count], i);
        add(&offer, names, offer.tables[offer.count]);
    }
    return offer.list;
}

static OSSL_ALGORITHM *offer_digests(struct provider *provider, const OSSL_ALGORITHM *stock)
{
    struct offer offer = new_offer(DIGEST_COUNT);
    for (size_t i = 0; offer.list && i < DIGEST_COUNT; i++) {
        const struct digest_row *row = &digest_catalogue[i];
        const char *names = names_to_offer(stock, row->names, row->primitive);
        if (provider->choice.digests[i] && names)
            add(&offer, names, digest_tables[i]);
    }
    return offer.list;
}

OSSL_ALGORITHM *make_offer(struct provider *provider, int operation)
{
    switch (operation) {
    case OSSL_OP_CIPHER:
        return offer_ciphers(provider, stock_algorithms(provider, operation));
    case OSSL_OP_DIGEST:
        return offer_digests(provider, stock_algorithms(provider, operation));
    default:
        return NULL;
    }
}
