/* The worker behind areion_md_compress. The template that includes it defines areion512_step(). */
#pragma once

#include "shorthash/single.h"

INLINE stack_mark areion512_step(const uint8_t in[64], uint8_t digest[32]);

WORKER stack_mark md_worker(uint8_t chain[32], const uint8_t *data, size_t blocks)
{
    uint8_t in[2 * AREION_MD_BLOCK_BYTES], *in_chain = in + AREION_MD_BLOCK_BYTES;
    stack_mark mark = stack_mark_here();
    copy_32_bytes(in_chain, chain);
    for (; blocks > 0; blocks--, data += AREION_MD_BLOCK_BYTES) {
        copy_32_bytes(in, data);
        mark = areion512_step(in, in_chain);
    }
    copy_32_bytes(chain, in_chain);
    return stack_mark_deeper(mark, stack_mark_here());
}
