/* ECB and CBC over a stream of any lengths, with PKCS #7 padding. */
#pragma once

#include "block/parallel.h"

/*
 * block_mode_size() bytes on a cache line boundary. It may be copied with memcpy(); wipe it when
 * done. Secret: the key and the data. Public: lengths. out <= in, or disjoint.
 */
struct block_mode {
    const struct block_ops *cipher;
    bool chained, encrypting;
    uint8_t block_bytes, held_len;
    _Alignas(block) uint8_t held[MAX_BLOCK_BYTES]; /* Input that has given no output yet. */
    uint8_t chain[MAX_BLOCK_BYTES];                /* CBC's last ciphertext block. */
    _Alignas(CACHE_LINE) uint8_t key_state[];
};

size_t block_mode_size(const struct block_ops *cipher);

/* The IV starts as zeros, and there is no key. */
void block_mode_init(struct block_mode *mode, const struct block_ops *cipher, bool chained);

/* The key settles the direction. Nothing of an earlier key is left. */
void block_mode_set_key(struct block_mode *mode, const uint8_t *key, size_t key_len,
                        bool encrypting);

/* Begins a message. ECB ignores the IV. */
void block_mode_start(struct block_mode *mode, const uint8_t iv[MAX_BLOCK_BYTES]);

/* Takes one or more whole blocks, and passes by any held input. */
INLINE void block_mode_crypt(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len)
{
    const struct block_ops *cipher = mode->cipher;
    const size_t blocks = whole_blocks(len, mode->block_bytes);
    if (!mode->chained)
        (mode->encrypting ? cipher->encrypt : cipher->decrypt)(mode->key_state, in, out, blocks);
    else if (mode->encrypting)
        cipher->chain(mode->key_state, CHAIN_CBC, mode->chain, in, out, blocks);
    else
        block_unchain(cipher, mode->key_state, CHAIN_CBC, mode->chain, in, out, blocks);
}

/* Whether an update of `len` bytes is just block_mode_crypt(). */
INLINE bool block_mode_passes_through(const struct block_mode *mode, size_t len, bool padded)
{
    return len > 0 && (len & (mode->block_bytes - 1u)) == 0 && mode->held_len == 0 &&
           (mode->encrypting || !padded);
}

/* How much an update of `len` will write. Padded decryption always holds the last block back. */
size_t block_mode_yield(const struct block_mode *mode, size_t len, bool padded);
void block_mode_update(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len,
                       bool padded);

enum block_result { BLOCK_OK, BLOCK_PARTIAL, BLOCK_BAD_PADDING };

/* Writes all of `last`, of which *len bytes are output. The result and *len are public. */
enum block_result block_mode_finish(struct block_mode *mode, uint8_t last[MAX_BLOCK_BYTES],
                                    size_t *len, bool padded);
