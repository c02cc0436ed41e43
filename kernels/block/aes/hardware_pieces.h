/* How the loops on AES instructions divide a call, and move the last blocks of one. */
#pragma once

#include "block/aes/hardware.h"

/*
 * A call is whole batches, then at most one group each of four, two and one vectors, then less than
 * a vector. The CPU overlaps those groups by itself.
 */
enum { BATCH_BYTES = AES_WAYS * VEC_BYTES, BATCH_BLOCKS = AES_WAYS * VEC_BLOCKS };

/* The length of what follows the last whole vector, if anything does. */
INLINE size_t ragged_bytes(size_t blocks)
{
    return (VEC_BLOCKS == 2 ? 1 : blocks % VEC_BLOCKS) * AES_BLOCK_BYTES;
}

/* A whole vector, or the last blocks. A lone block avoids the masked moves, which can stall. */
INLINE vec load_piece(const uint8_t *bytes, size_t len)
{
    return len == VEC_BYTES         ? vec_load(bytes)
           : len == AES_BLOCK_BYTES ? vec_from_block(block_load(bytes))
                                    : vec_load_partial(bytes, len);
}

INLINE void store_piece(uint8_t *bytes, vec x, size_t len)
{
    if (len == VEC_BYTES)
        vec_store(bytes, x);
    else if (len == AES_BLOCK_BYTES)
        block_store(bytes, vec_first_block(x));
    else
        vec_store_partial(bytes, x, len);
}

/* Where a loop has got to. */
struct cursor {
    struct aes_keys keys;
    const uint8_t *in;
    uint8_t *out;
};

INLINE struct cursor cursor_at(const struct aes_schedule *schedule, const uint8_t *in, uint8_t *out)
{
    return (struct cursor){aes_keys_of(schedule), in, out};
}

INLINE void advance(struct cursor *at, size_t ways, size_t piece)
{
    at->in += ways * piece;
    at->out += ways * piece;
}
