/* The round keys, as KeyExpansion in FIPS 197 gives them. */
#pragma once

#include "block/aes/aes.h"

struct aes_schedule {
    block round_keys[AES_MAX_ROUNDS + 1];
    size_t rounds;
};

INLINE uint32_t round_constant(size_t step)
{
    return step <= 8 ? 1u << (step - 1) : 0x1bu << (step - 9);
}
