/*
 * A round of one block, in general registers. Each of the S-boxes' 32 outputs is a truth table of
 * 64 bits, at a fixed address. Rotating it by the box's index brings the answer to its place.
 *
 * A half is kept rotated left by one, which leaves the six bits that E gives to boxes 7, 5, 3 and 1
 * at the bottom of its four bytes. Rotated right by four, it has those of boxes 6, 4, 2 and 0
 * there.
 */
#pragma once

#include "block/des/schedule.h"
#include "block/des/truth_tables.h"

enum { MOST_LONE_BLOCKS = 5 };

struct halves {
    uint32_t left, right;
};

INLINE uint32_t rotate_right32(uint32_t x, unsigned count)
{
    return x >> count % 32 | x << -count % 32;
}

INLINE uint64_t rotate_right64(uint64_t x, unsigned count)
{
    return x >> count % 64 | x << -count % 64;
}

/* The eight bytes of a half and of its rotation, which a round key's word matches. */
INLINE unsigned box_of_byte(size_t byte)
{
    return (unsigned)(byte < 4 ? 7 - 2 * byte : 14 - 2 * byte);
}

INLINE int key_bit_for(size_t place)
{
    return place % 8 < 6 ? (int)(6 * box_of_byte(place / 8) + 5 - place % 8) : NO_KEY_BIT;
}

INLINE void store_round_key(struct des_keys *keys, size_t round, uint64_t word)
{
    keys->words[round] = word;
}

/*
 * IP reads a little-endian block as a square of 8 by 8 bits, and transposes it. Then the even bytes
 * are the left half. That is five swaps: of the bits in a mask with those some distance above.
 */
static const struct {
    uint64_t mask;
    unsigned distance;
} IP_SWAPS[5] = {
    {0x00aa00aa00aa00aa, 7}, {0x0000cccc0000cccc, 14}, {0x00000000f0f0f0f0, 28},
    {0x0000ff000000ff00, 8}, {0x00000000ffff0000, 16},
};

INLINE uint64_t permute(uint64_t x, enum direction direction)
{
    UNROLL
    for (size_t i = 0; i < COUNT_OF(IP_SWAPS); i++) {
        const size_t step = direction == FORWARD ? i : COUNT_OF(IP_SWAPS) - 1 - i;
        const uint64_t change = (x ^ x >> IP_SWAPS[step].distance) & IP_SWAPS[step].mask;
        x ^= change ^ change << IP_SWAPS[step].distance;
    }
    return x;
}

INLINE struct halves split_block(block x)
{
    const uint64_t both = permute(block_from_le64(x[0], 0)[0], FORWARD);
    return (struct halves){rotate_right32((uint32_t)both, 31),
                           rotate_right32((uint32_t)(both >> 32), 31)};
}

INLINE block join_halves(struct halves x)
{
    const uint64_t both = (uint64_t)rotate_right32(x.right, 1) << 32 | rotate_right32(x.left, 1);
    return block_from_le64(permute(both, INVERSE), 0);
}

/* The bit of a half's word to which an output is added. Its table is rotated left this far. */
INLINE unsigned place_of(unsigned box, unsigned output)
{
    return (32u - DESTINATIONS[4 * box + output]) % 32;
}

/* A word that has the output in its place, among other bits. Only six bits of the index count. */
INLINE uint32_t look_up(unsigned box, unsigned output, unsigned index)
{
#if UINTPTR_MAX > UINT32_MAX
    /* With the address hidden, the tables are loaded, which is cheaper than building constants. */
    const uint64_t(*tables)[4] = ROTATED_TABLES;
    __asm__("" : "+r"(tables));
    return (uint32_t)rotate_right64(tables[box][output], index);
#else
    /* For a rotation of two registers, a compiler may branch on the count. */
    const unsigned place = place_of(box, output);
    const uint64_t table = rotate_right64(ROTATED_TABLES[box][output], place);
    const uint32_t low = rotate_right32((uint32_t)table, 32 - place);
    const uint32_t high = rotate_right32((uint32_t)(table >> 32), 32 - place);
    uint32_t is_high = -(index >> 5 & 1);
    __asm__("" : "+r"(is_high));
    return rotate_right32(low ^ (is_high & (low ^ high)), index);
#endif
}

/* target ^ f(source, key) */
INLINE uint32_t add_round(uint32_t target, uint32_t source, const struct des_keys *keys,
                          ptrdiff_t round)
{
    const uint64_t key = keys->words[round];
    const uint32_t indices[2] = {source ^ (uint32_t)key,
                                 rotate_right32(source, 4) ^ (uint32_t)(key >> 32)};
    UNROLL
    for (unsigned byte = 0; byte < DES_BOXES; byte++) {
        const unsigned box = box_of_byte(byte);
        uint32_t outputs = 0;
        UNROLL
        for (unsigned output = 0; output < 4; output++)
            outputs |= look_up(box, output, indices[byte / 4] >> 8 * (byte % 4)) &
                       UINT32_C(1) << place_of(box, output);
        target ^= outputs;
    }
    return target;
}
