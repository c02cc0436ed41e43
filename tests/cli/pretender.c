/*
 * Stands in for a module whose counts are not this version's, or are damaged. It is preloaded, and
 * PRETEND says what is amiss.
 */
#include <stdlib.h>
#include <string.h>

#include "counts.h"

enum { SHARDS = 2, SLOTS = 3 };
static uint64_t amounts[SHARDS][SLOTS] = {{5}, {7}}, names[SLOTS];

__attribute__((used)) static struct counts_header header = {
    .magic = COUNTS_MAGIC,
    .shards = SHARDS,
    .slots = SLOTS,
    .first_digest_slot = 1,
    .generator_slot = 2,
};

static bool is(const char *fault)
{
    const char *wanted = getenv("PRETEND");
    return wanted && strcmp(wanted, fault) == 0;
}

__attribute__((constructor)) static void pretend(void)
{
    const char *name = is("quote")       ? "A\": 1, \"B"
                       : is("long-name") ? "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
                                         : "FUTURE-1:alias";
    names[0] = is("no-name") ? 0 : (uintptr_t)name;
    header.names = is("wild-names") ? UINT64_MAX : (uintptr_t)names;
    header.amounts = is("wild-amounts") ? 8 : (uintptr_t)amounts;
    if (is("idle"))
        header.amounts = 0;
    if (is("overflow"))
        amounts[0][0] = UINT64_MAX;
    if (is("older"))
        header.magic[0] = 0;
    if (is("shards"))
        header.shards = UINT32_MAX;
    if (is("slots"))
        header.slots = UINT32_MAX;
    if (is("generator"))
        header.generator_slot = SLOTS;
}
