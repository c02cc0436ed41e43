/* The AES round of permutations.h, from byte shuffles. States stay in the tower basis. */
#pragma once

#include "block/aes/shuffle.h"

typedef vec state, substituted;

INLINE stack_mark mark_of_rounds(void)
{
    return stack_mark_here();
}

INLINE state state_from_block(block x)
{
    return shuffle_to_tower(vec_broadcast(x));
}

INLINE block state_first_block(state x)
{
    return vec_first_block(shuffle_from_tower(x));
}

INLINE state state_xor(state a, state b)
{
    return a ^ b;
}

/* Both rounds begin with invert(), and the compiler computes it once. */
INLINE substituted substitute(state x)
{
    return x;
}

INLINE state full_round(substituted x, state key)
{
    return tower_round(x, key);
}

INLINE state last_round(substituted x, state key)
{
    vec bytes = look_up_both(tower_sbox, invert(x));
    return shift_and_rotate(bytes, 0) ^ vec_barrier(key ^ every_byte(TOWER_SBOX_CONSTANT));
}
