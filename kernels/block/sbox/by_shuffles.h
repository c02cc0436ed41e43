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

typedef struct nibbles inverses;

INLINE vec sbox_key(vec key, const struct sbox *box)
{
    (void)box;
    return key;
}

INLINE vec no_key(const struct sbox *box)
{
    return sbox_key((vec){0}, box);
}

INLINE vec sbox_begin(vec x, const struct sbox *box)
{
    return box->has_before ? map_bytes(x, &box->before) : x;
}

INLINE inverses sbox_invert(vec x, const struct sbox *box, vec key)
{
    (void)box, (void)key;
    return invert(x);
}

INLINE vec sbox_end(inverses x, const struct sbox *box, vec key)
{
    return add_look_ups(box->after, x) ^ key;
}

INLINE inverses pin_inverses(inverses x)
{
    x.first = vec_pin(x.first);
    x.second = vec_pin(x.second);
    return x;
}

INLINE uint8_t scattering(const struct sbox *box)
{
    (void)box;
    return IN_PLACE;
}
