/* The S-box from GFNI, which has an instruction for a map and one for an inversion and a map. */
#pragma once

#include "vec/field_instructions.h"

struct byte_map {
    uint64_t matrix;
};

struct sbox {
    bool has_before;
    struct byte_map before, after;
};

#include "block/sbox/tables/gfni.h"

INLINE vec map_bytes(vec x, const struct byte_map *map)
{
    return vec_map_bytes(x, map->matrix);
}

typedef vec inverses;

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

/* The instruction does the last map too. */
INLINE inverses sbox_invert(vec x, const struct sbox *box, vec key)
{
    (void)key;
    return vec_map_inverses(x, box->after.matrix);
}

INLINE vec sbox_end(inverses x, const struct sbox *box, vec key)
{
    (void)box;
    return x ^ key;
}

INLINE inverses pin_inverses(inverses x)
{
    return vec_pin(x);
}

INLINE uint8_t scattering(const struct sbox *box)
{
    (void)box;
    return IN_PLACE;
}
