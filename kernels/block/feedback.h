/*
 * The steps of CFB8 and CFB1, whose unit is a byte or a bit. A unit is held at the start of a
 * `block`, and a block of 8 bytes is the first half of one.
 */
#pragma once

#include "block/block.h"

/* x moved one byte toward its start, with the first byte of `next` as its last. */
INLINE block shift_in_byte(block x, block next, size_t block_bytes)
{
    block following = block_bytes == LANE_BYTES ? __builtin_shufflevector(x, next, 1, 2) : next;
    return HOST_IS_BIG_ENDIAN ? x << 8 | following >> 56 : x >> 8 | following << 56;
}

/* The same for one bit. */
INLINE block shift_in_bit(block x, block next, size_t block_bytes)
{
    const uint64_t low_bits = 0x0101010101010101;
    return (x << 1 & ~low_bits) | (shift_in_byte(x, next, block_bytes) >> 7 & low_bits);
}

INLINE block shift_in_unit(enum chain chain, block x, block next, size_t block_bytes)
{
    return chain == CHAIN_CFB8 ? shift_in_byte(x, next, block_bytes)
                               : shift_in_bit(x, next, block_bytes);
}

INLINE block block_from_byte(uint8_t first)
{
    return block_from_le64(first, 0);
}

INLINE uint8_t first_byte(block x)
{
    return (uint8_t)(x[0] >> (HOST_IS_BIG_ENDIAN ? 56 : 0));
}

INLINE block load_unit(enum chain chain, const uint8_t *in, size_t i)
{
    return block_from_byte(chain == CHAIN_CFB8 ? in[i] : (uint8_t)(in[i / 8] << i % 8));
}

INLINE void store_unit(enum chain chain, uint8_t *out, size_t i, block x)
{
    const unsigned place = i % 8, bit = 0x80u >> place;
    if (chain == CHAIN_CFB8)
        out[i] = first_byte(x);
    else
        out[i / 8] = (uint8_t)((out[i / 8] & ~bit) | (first_byte(x) >> place & bit));
}
