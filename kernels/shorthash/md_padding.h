/* The start and end of an Areion-MD message. */
#pragma once

#include "sha/constants.h"
#include "shorthash/shorthash.h"

/* SHA-256's initial words, big-endian. */
INLINE void md_start(uint8_t chain[SHORTHASH_DIGEST_BYTES])
{
    UNROLL
    for (size_t i = 0; i < 2; i++) {
        const uint32_t *h = sha256_initial + 4 * i;
        block_store(chain + i * LANE_BYTES,
                    block_from_be64((uint64_t)h[0] << 32 | h[1], (uint64_t)h[2] << 32 | h[3]));
    }
}

/* `tail` has the message's last len % 32 bytes, then zeros. Returns its length in blocks. */
INLINE size_t md_pad(uint8_t tail[2 * AREION_MD_BLOCK_BYTES], size_t len)
{
    size_t used = len % AREION_MD_BLOCK_BYTES, blocks = used + 5 > AREION_MD_BLOCK_BYTES ? 2 : 1;
    tail[used] = 0x80;
    store_be32(tail + blocks * AREION_MD_BLOCK_BYTES - 4, (uint32_t)len * 8);
    return blocks;
}
