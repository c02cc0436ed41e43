#include "rules/counting.h"

#include <pthread.h>

static _Alignas(CACHE_LINE) _Atomic uint64_t own_amounts[COUNT_SHARDS * COUNT_SLOTS];
static _Atomic uint64_t names[COUNT_SLOTS];

__attribute__((used)) static struct counts_header header = {
    .magic = COUNTS_MAGIC,
    .shards = COUNT_SHARDS,
    .slots = COUNT_SLOTS,
    .first_digest_slot = FIRST_DIGEST_SLOT,
    .generator_slot = GENERATOR_SLOT,
};

/* Not thread-local storage, which a loaded module gets from malloc() on pain of abort(). */
static _Atomic uintptr_t generator_makers[32];
static _Atomic unsigned generator_maker_count;

static uintptr_t this_thread(void)
{
    return (uintptr_t)pthread_self();
}

static void add(size_t slot, const char *its_names, uint64_t amount)
{
    if (!atomic_load(&names[slot])) {
        atomic_store(&header.names, (uintptr_t)names);
        atomic_compare_exchange_strong(&header.amounts, &(uint64_t){0}, (uintptr_t)own_amounts);
        atomic_store(&names[slot], (uintptr_t)its_names);
    }
    /* Fibonacci hashing: threads' addresses differ in their middle bits. */
    const size_t shard =
        (uint32_t)((this_thread() >> 12) * 2654435769u) / (UINT32_MAX / COUNT_SHARDS + 1);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    _Atomic uint64_t *amounts = (_Atomic uint64_t *)(uintptr_t)atomic_load(&header.amounts);
    atomic_fetch_add_explicit(&amounts[shard * COUNT_SLOTS + slot], amount, memory_order_relaxed);
}

void report_tally(struct tally *tally)
{
    const int64_t amount = tally->excess + (tally->has_reported ? COUNT_INTERVAL : 0);
    if (amount > 0)
        add(tally->slot,
            tally->slot == GENERATOR_SLOT ? "CTR-DRBG" : cipher_catalogue[tally->slot].names,
            (uint64_t)amount);
    tally->excess = -COUNT_INTERVAL;
    tally->has_reported = true;
}

void note_digest(enum digest digest)
{
    const size_t slot = FIRST_DIGEST_SLOT + digest;
    if (UNLIKELY(!atomic_load_explicit(&names[slot], memory_order_relaxed)))
        add(slot, digest_catalogue[digest].names, 1);
}

static bool is_making_generator(void)
{
    if (LIKELY(atomic_load(&generator_maker_count) == 0))
        return false;
    for (size_t i = 0; i < COUNT_OF(generator_makers); i++)
        if (atomic_load(&generator_makers[i]) == this_thread())
            return true;
    return false;
}

struct tally tally_for(const struct cipher_row *row)
{
    return (struct tally){
        .slot = (uint16_t)(is_making_generator() ? GENERATOR_SLOT : row - cipher_catalogue)};
}

/* With no place free, the thread goes unmarked: a count is not worth waiting for. */
size_t begin_making_generator(void)
{
    size_t i = 0;
    atomic_fetch_add(&generator_maker_count, 1);
    while (i < COUNT_OF(generator_makers) &&
           !atomic_compare_exchange_strong(&generator_makers[i], &(uintptr_t){0}, this_thread()))
        i++;
    return i;
}

void end_making_generator(size_t ticket)
{
    if (ticket < COUNT_OF(generator_makers))
        atomic_store(&generator_makers[ticket], 0);
    atomic_fetch_sub(&generator_maker_count, 1);
}
