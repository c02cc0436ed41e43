/*
 * Serial chaining, for any cipher. A kernel includes this, defines encrypt_block(), and calls
 * run_chain() from a WORKER. A block of 8 bytes is the first half of a `block`.
 */
#pragma once

#include "block/block.h"

/* `keys` is whatever the kernel gave run_chain(). */
INLINE block encrypt_block(const void *keys, block x);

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

INLINE block block_from_byte(uint8_t first)
{
    return block_from_le64(first, 0);
}

INLINE uint8_t first_byte(block x)
{
    return (uint8_t)(x[0] >> (HOST_IS_BIG_ENDIAN ? 56 : 0));
}

/*
 * A chain_fn. The cipher is inlined once, and the branches on `chain` run in the shadow of its
 * latency. A cipher that is quick enough to notice them passes a constant.
 */
INLINE void run_chain(const void *keys, size_t block_bytes, enum chain chain, uint8_t *iv,
                      const uint8_t *in, uint8_t *out, size_t count)
{
    block x = block_load_partial(iv, block_bytes);
    for (size_t i = 0; i < count; i++) {
        const size_t at = i * block_bytes;
        const bool adds_before = chain == CHAIN_CBC || chain == CHAIN_MAC;
        const block result =
            encrypt_block(keys, adds_before ? x ^ block_load_partial(in + at, block_bytes) : x);

        if (adds_before) {
            x = result;
            if (chain == CHAIN_CBC)
                block_store_partial(out + at, x, block_bytes);
        } else if (chain == CHAIN_CFB || chain == CHAIN_OFB) {
            const block sum = result ^ block_load_partial(in + at, block_bytes);
            block_store_partial(out + at, sum, block_bytes);
            x = chain == CHAIN_CFB ? sum : result;
        } else if (chain == CHAIN_CFB8) {
            const block sum = result ^ block_from_byte(in[i]);
            out[i] = first_byte(sum);
            x = shift_in_byte(x, sum, block_bytes);
        } else {
            const unsigned place = i % 8, bit = 0x80u >> place;
            const block sum = result ^ block_from_byte((uint8_t)(in[i / 8] << place));
            out[i / 8] = (uint8_t)((out[i / 8] & ~bit) | (first_byte(sum) >> place & bit));
            x = shift_in_bit(x, sum, block_bytes);
        }
    }
    block_store_partial(iv, x, block_bytes);
}
