/*
 * The hybrids on AES and SHA instructions, one input after another. The CPU overlaps the two
 * branches, which it could not do with a pass for each.
 */
#include "shorthash/round_hardware.h"

#include "shorthash/batch.h"
#include "shorthash/single.h"

INLINE void hash_in_turn(struct recipe recipe, const uint8_t *in, uint8_t *digests, size_t count)
{
    for (size_t at = 0; at < count * SHORTHASH_DIGEST_BYTES; at += SHORTHASH_DIGEST_BYTES)
        hash_by_recipe(recipe, in + at, digests + at);
}

WORKER stack_mark worker(enum shorthash hash, const uint8_t *in, uint8_t *digests, size_t count)
{
    if (hash == AREION_SHA256)
        hash_in_turn(recipes[AREION_SHA256], in, digests, count);
    else
        hash_in_turn(recipes[SIMPIRA_SHA256], in, digests, count);
    return stack_mark_here();
}

shorthash_hybrids KERNEL;

void KERNEL(enum shorthash hash, const uint8_t *in, uint8_t *digests, size_t count)
{
    scrub(worker(hash, in, digests, count));
}
