/* A map of bytes as two byte shuffles, one for each nibble. It may add a constant too. */
#pragma once

#include "block/aes/shuffle.h"

struct byte_map {
    uint8_t of_nibble[2][16];
};

/* As look_up_both(), but with tables that the compiler knows at full width. */
INLINE vec add_look_ups(const uint8_t tables[2][16], struct nibbles x)
{
    return vec_shuffle8(in_every_lane(tables[0]), x.first) ^
           vec_shuffle8(in_every_lane(tables[1]), x.second);
}

INLINE vec map_bytes(vec x, const struct byte_map *map)
{
    return add_look_ups(map->of_nibble, split_nibbles(x));
}
