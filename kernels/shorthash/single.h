/* One fixed-length hash, over whichever round_*.h was included first. */
#pragma once

#include "shorthash/permutations.h"
#include "shorthash/sha_branch.h"

/* y = permutation(x) ^ addends */
INLINE void permute_blocks(enum permutation permutation, size_t rounds, block y[4],
                           const block x[4], const block addends[4])
{
    state states[1][4], state_addends[4];
    UNROLL_IF_SHORT
    for (size_t i = 0; i < blocks_of(permutation); i++) {
        states[0][i] = state_from_block(x[i]);
        state_addends[i] = state_from_block(addends[i]);
    }
    permute(permutation, rounds, states, 1, state_addends);
    UNROLL_IF_SHORT
    for (size_t i = 0; i < blocks_of(permutation); i++)
        y[i] = state_first_block(states[0][i]);
}

/* The branches share nothing until the last round, so the CPU runs them side by side. */
INLINE void hash_by_recipe(struct recipe recipe, const uint8_t *in, uint8_t *digest)
{
    block x[4], addends[4] = {0}, y[4];
    if (recipe.sha_rounds)
        sha_branch(addends, in, recipe.sha_rounds);
    UNROLL_IF_SHORT
    for (size_t i = 0; i < blocks_of(recipe.permutation); i++) {
        x[i] = block_load(in + i * LANE_BYTES);
        addends[i] ^= x[i];
#ifndef ROUNDS_ARE_SHORT
        memory_barrier(x); /* Or the loop becomes a call to memcpy(). */
#endif
    }
    permute_blocks(recipe.permutation, recipe.rounds, y, x, addends);
    store_digest(recipe.permutation, digest, y);
}
