/* The AES round of permutations.h, on the CPU's instructions: one state in each lane. */
#pragma once

#include "vec/aes_instructions.h"

#define ROUNDS_ARE_SHORT 1

typedef vec state, substituted;

INLINE state state_from_block(block x)
{
    return vec_broadcast(x);
}

INLINE block state_first_block(state x)
{
    return vec_first_block(x);
}

INLINE state state_xor(state a, state b)
{
    return a ^ b;
}

INLINE substituted substitute(state x)
{
    return x;
}

/* Pinned, because the order written keeps the longest chain moving. */
INLINE state full_round(substituted x, state key)
{
    return vec_pin(vec_aesenc(x, key));
}

INLINE state last_round(substituted x, state key)
{
    return vec_pin(vec_aesenclast(x, key));
}
