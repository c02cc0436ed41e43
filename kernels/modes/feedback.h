/* CFB, CFB8, CFB1 and OFB (SP 800-38A) over a stream of any lengths. */
#pragma once

#include "block/parallel.h"

/*
 * feedback_size() bytes on a cache line boundary. It may be copied with memcpy(); wipe it when
 * done. Secret: the key, the IV and the data. Public: lengths. out <= in, or disjoint.
 *
 * Inside a block of CFB or OFB, `iv` is the block's keystream and `used` is how far it has got. CFB
 * has replaced the used bytes with ciphertext. Those two are all of the stream's position, so a
 * caller may save them and put them back.
 */
struct feedback {
    const struct block_ops *cipher;
    enum chain chain;
    unsigned used;
    _Alignas(
        block) uint8_t iv[2 * MAX_BLOCK_BYTES]; /* So that a block can be read from within it. */
    _Alignas(CACHE_LINE) uint8_t key_state[];   /* Always for the forward cipher. */
};

INLINE size_t feedback_size(const struct block_ops *cipher)
{
    return sizeof(struct feedback) + cipher->key_state_bytes;
}

/* Needs a key. `count` is not 0, and is in bytes; for CFB1, in bits. */
void feedback_crypt(struct feedback *mode, bool encrypting, const uint8_t *in, uint8_t *out,
                    size_t count);

/* Whether `len` bytes are whole blocks of CFB or OFB, and start one. */
INLINE bool feedback_is_aligned(const struct feedback *mode, size_t len)
{
    return (mode->chain == CHAIN_CFB || mode->chain == CHAIN_OFB) &&
           ((len | mode->used) & (mode->cipher->block_bytes - 1)) == 0;
}

/* feedback_crypt() for that case. */
INLINE void feedback_crypt_blocks(struct feedback *mode, bool encrypting, const uint8_t *in,
                                  uint8_t *out, size_t len)
{
    const struct block_ops *cipher = mode->cipher;
    const size_t blocks = whole_blocks(len, cipher->block_bytes);
    if (encrypting || mode->chain == CHAIN_OFB)
        cipher->chain(mode->key_state, mode->chain, mode->iv, in, out, blocks);
    else
        block_unchain(cipher, mode->key_state, CHAIN_CFB, mode->iv, in, out, blocks);
}
