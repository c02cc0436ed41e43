/* The AES round of permutations.h, bitsliced: SLICED_BLOCKS states. */
#pragma once

#include "block/aes/sliced_round.h"

typedef struct slices state, substituted;

INLINE state state_from_block(block x)
{
    return slices_constant(x);
}

INLINE state state_xor(state a, state b)
{
    return slices_xor(a, b);
}

INLINE substituted substitute(state x)
{
    return slices_sub_bytes_shift_rows(x);
}

INLINE state full_round(substituted x, state key)
{
    return slices_xor(slices_mix_columns(x), key);
}

INLINE state last_round(substituted x, state key)
{
    return slices_xor(x, key);
}
