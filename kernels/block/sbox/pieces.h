/*
 * Moving blocks between memory and a batch that is not yet sliced. A piece is as many whole blocks
 * as move at once: a vec, or two words where a vec is one.
 */
#pragma once

#include "block/sbox/slices.h"

#if VEC_BYTES == 8

typedef struct {
    uint64_t first, second;
} piece;

/* Reads `len` bytes, which are a whole piece or fewer whole blocks. */
INLINE piece piece_load(const uint8_t *bytes, size_t len)
{
    (void)len;
    return (piece){vec_load(bytes), vec_load(bytes + VEC_BYTES)};
}

INLINE void piece_store(uint8_t *bytes, piece x, size_t len)
{
    (void)len;
    vec_store(bytes, x.first);
    vec_store(bytes + VEC_BYTES, x.second);
}

INLINE piece piece_xor(piece a, piece b)
{
    return (piece){a.first ^ b.first, a.second ^ b.second};
}

/* A piece that ends with this block. */
INLINE piece piece_ending_with(const uint8_t bytes[LANE_BYTES])
{
    return piece_load(bytes, LANE_BYTES);
}

/* The block before each of x's, if x follows `before`. */
INLINE piece piece_previous(piece before, piece x)
{
    (void)x;
    return before;
}

/* The counters from `blocks` after this one. */
INLINE piece piece_of_counters(piece counter, size_t blocks)
{
    const uint32_t count =
        __builtin_bswap32(counter.second >> 32) + (uint32_t)value_barrier(blocks);
    return (piece){counter.first, (uint32_t)counter.second | (uint64_t)__builtin_bswap32(count)
                                                                 << 32};
}

/* The blocks' first words make the first eight slices, and their second words the rest. */
INLINE void put_piece(slice batch[SLICES], size_t i, piece x)
{
    batch[i / PLANES].plane[i % PLANES] = vec_barrier(x.first);
    batch[SLICES / 2 + i / PLANES].plane[i % PLANES] = vec_barrier(x.second);
}

INLINE piece get_piece(const slice batch[SLICES], size_t i)
{
    return (piece){batch[i / PLANES].plane[i % PLANES],
                   batch[SLICES / 2 + i / PLANES].plane[i % PLANES]};
}

#else

typedef vec piece;

INLINE piece piece_load(const uint8_t *bytes, size_t len)
{
    return len == VEC_BYTES ? vec_load(bytes) : vec_load_partial(bytes, len);
}

INLINE void piece_store(uint8_t *bytes, piece x, size_t len)
{
    vec_store_row(bytes, x, len);
}

INLINE piece piece_xor(piece a, piece b)
{
    return a ^ b;
}

INLINE piece piece_ending_with(const uint8_t bytes[LANE_BYTES])
{
    return vec_broadcast(block_load(bytes));
}

INLINE piece piece_previous(piece before, piece x)
{
    return vec_previous_blocks(before, x);
}

INLINE piece piece_of_counters(piece counter, size_t blocks)
{
    const vec steps = (vec_lane_numbers() + blocks) & vec_repeat(UINT32_MAX, 0);
    return vec_reverse_bytes((vec)((vec32)vec_reverse_bytes(counter) + (vec32)steps));
}

/* The barrier keeps a loop of these from becoming memcpy(), which would leave data in registers. */
INLINE void put_piece(slice batch[SLICES], size_t i, piece x)
{
    batch[i / PLANES].plane[i % PLANES] = vec_barrier(x);
}

INLINE piece get_piece(const slice batch[SLICES], size_t i)
{
    return vec_barrier(batch[i / PLANES].plane[i % PLANES]);
}

#endif

enum { PIECE_BYTES = sizeof(piece), PIECES = BATCH_BYTES / PIECE_BYTES };
