/*
 * The S-box from byte shuffles alone, with the inversion that AES has. The first map ends in its
 * tower basis, and the last is folded into the lookups that finish it.
 */
#pragma once

#include "block/sbox/nibble_map.h"

struct sbox {
    bool has_before;
    struct byte_map before;
    uint8_t after[2][16];
};

#include "block/sbox/tables/shuffles.h"

INLINE vec sbox_scattered(vec x, const struct sbox *box)
{
    return add_look_ups(box->after, invert(box->has_before ? map_bytes(x, &box->before) : x));
}

INLINE uint8_t scattering(const struct sbox *box)
{
    (void)box;
    return 1;
}
