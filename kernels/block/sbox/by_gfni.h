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

INLINE vec sbox_scattered(vec x, const struct sbox *box)
{
    return vec_map_inverses(box->has_before ? map_bytes(x, &box->before) : x, box->after.matrix);
}

INLINE uint8_t scattering(const struct sbox *box)
{
    (void)box;
    return 1;
}
