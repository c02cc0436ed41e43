/*
 * The S-box from AES's last round, which inverts and then applies AES's own map, or from that of
 * its inverse, which does so the other way round. The tables allow for that map and its constant.
 */
#pragma once

#include "block/sbox/nibble_map.h"
#include "vec/field_instructions.h"

struct sbox {
    enum direction direction;
    bool has_before, has_after;
    struct byte_map before, after, undo_after;
};

#include "block/sbox/tables/aes.h"

enum { AES_CONSTANT = 0x63 };

typedef vec inverses;

/* The instruction adds its key before the last map. If there is none, that removes the constant. */
INLINE vec sbox_key(vec key, const struct sbox *box)
{
    if (box->has_after)
        return map_bytes(key, &box->undo_after);
    return box->direction == FORWARD ? key ^ in_every_byte(AES_CONSTANT) : key;
}

INLINE vec no_key(const struct sbox *box)
{
    return box->has_after ? (vec){0} : sbox_key((vec){0}, box);
}

INLINE vec sbox_begin(vec x, const struct sbox *box)
{
    if (box->has_before)
        return map_bytes(x, &box->before);
    return box->direction == INVERSE ? x ^ in_every_byte(AES_CONSTANT) : x;
}

INLINE inverses sbox_invert(vec x, const struct sbox *box, vec key)
{
    return vec_last_round(x, key, box->direction);
}

INLINE vec sbox_end(inverses x, const struct sbox *box, vec key)
{
    (void)key;
    return box->has_after ? map_bytes(x, &box->after) : x;
}

INLINE inverses pin_inverses(inverses x)
{
    return vec_pin(x);
}

INLINE uint8_t scattering(const struct sbox *box)
{
    return box->direction == FORWARD ? SHIFTED : SHIFTED_BACK;
}
