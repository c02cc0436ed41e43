/*
 * The S-box from AES's last round, which inverts and then applies AES's own map, or from that of
 * its inverse, which does so the other way round. The tables allow for that map and its constant.
 */
#pragma once

#include "block/sbox/nibble_map.h"
#include "vec/field_instructions.h"

struct sbox {
    enum direction direction; /* An INVERSE box has no map after it. */
    bool has_before, has_after;
    struct byte_map before, after;
};

#include "block/sbox/tables/aes.h"

INLINE vec sbox_scattered(vec x, const struct sbox *box)
{
    const vec zero = {0}, aes_constant = in_every_byte(0x63);
    if (box->has_before)
        x = map_bytes(x, &box->before);
    if (box->direction == INVERSE)
        return vec_last_round(box->has_before ? x : x ^ aes_constant, zero, INVERSE);
    return box->has_after ? map_bytes(vec_last_round(x, zero, FORWARD), &box->after)
                          : vec_last_round(x, aes_constant, FORWARD);
}

/* That of ShiftRows, or of its inverse. */
INLINE uint8_t scattering(const struct sbox *box)
{
    return box->direction == FORWARD ? 13 : 5;
}
