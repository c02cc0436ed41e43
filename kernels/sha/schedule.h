/* A message schedule in vectors: row i holds words 4i to 4i + 3, of one block in each lane. */
#pragma once

#include "sha/sha.h"
#include "vec/words32.h"

/* The first four rows. Lanes beyond `blocks` repeat the last block. */
INLINE void load_message_words(vec32 w[4], const uint8_t *data, size_t blocks)
{
    const uint8_t *from[VEC_BLOCKS];
    UNROLL
    for (size_t lane = 0; lane < VEC_BLOCKS; lane++)
        from[lane] = data + min_size(lane, blocks - 1) * SHA_BLOCK_BYTES;
    UNROLL
    for (size_t i = 0; i < 4; i++)
        w[i] = vec32_load_lanes_be(from, i * LANE_BYTES);
}

/*
 * Word t of the lane that starts at `first`. Put a memory barrier after storing a row, or compilers
 * extract the words from the register, which is slower than loading them.
 */
INLINE uint32_t scheduled_word(const uint32_t *first, size_t t)
{
    return first[t / 4 * VEC_WORDS32 + t % 4];
}
