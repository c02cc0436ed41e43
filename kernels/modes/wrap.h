/* Key wrap (SP 800-38F): KW of RFC 3394, and KWP of RFC 5649, which pads. */
#pragma once

#include "block/block.h"

enum { WRAP_UNIT_BYTES = 8 }; /* Half a block. Wrapping adds one. */

/*
 * `cipher` is a kernel's encrypt or its decrypt, and unwrapping takes the other. `iv` has 8 bytes,
 * or 4 with padding, or is NULL for the standard's.
 * Secret: the key and the data. Public: lengths, and whether unwrapping succeeded. The input and
 * the output may overlap in any way.
 */
struct wrap {
    blocks_fn *cipher;
    void *key_state;
    bool padded;
    const uint8_t *iv;
};

/* Takes two or more whole units, or with padding any len from 1 to 2^32 - 1. */
void wrap_key(const struct wrap *wrap, const uint8_t *in, uint8_t *out, size_t len);

/*
 * Takes what wrap_key() could give, and writes one unit less. Returns the key's length, or else 0
 * with the output wiped.
 */
size_t unwrap_key(const struct wrap *wrap, const uint8_t *in, uint8_t *out, size_t len);

/* Moves whole units. Not memmove(), which would leave a key in registers that cannot be named. */
void move_units(uint8_t *to, const uint8_t *from, size_t len);
