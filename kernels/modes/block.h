/* AES-ECB and AES-CBC over a stream of any lengths, with PKCS #7 or TLS padding. */
#pragma once

#include "block/aes/aes.h"

/*
 * block_mode_size() bytes on a cache line boundary. It may be copied with memcpy(); wipe it when
 * done. Secret: the key and the data. Public: lengths. out <= in, or disjoint.
 */
struct block_mode {
    const struct block_ops *aes;
    bool chained, encrypting;
    size_t held_len;
    _Alignas(
        AES_BLOCK_BYTES) uint8_t held[AES_BLOCK_BYTES]; /* Input that has given no output yet. */
    uint8_t chain[AES_BLOCK_BYTES];                     /* CBC's last ciphertext block. */
    _Alignas(CACHE_LINE) uint8_t key_state[];
};

size_t block_mode_size(const struct block_ops *aes);

/* The IV starts as zeros, and there is no key. */
void block_mode_init(struct block_mode *mode, const struct block_ops *aes, bool chained);

/* key_len is 16, 24 or 32. The key settles the direction. Nothing of the last is left. */
void block_mode_set_key(struct block_mode *mode, const uint8_t *key, size_t key_len,
                        bool encrypting);

/* Begins a message. ECB ignores the IV. */
void block_mode_start(struct block_mode *mode, const uint8_t iv[AES_BLOCK_BYTES]);

/* len is a multiple of 16. Passes by any held input. */
void block_mode_crypt(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len);

/* How much an update of `len` will write. Padded decryption always holds the last block back. */
size_t block_mode_yield(const struct block_mode *mode, size_t len, bool padded);
void block_mode_update(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len,
                       bool padded);

enum block_result { BLOCK_OK, BLOCK_PARTIAL, BLOCK_BAD_PADDING };

/* Writes all of `last`, of which *len bytes are output. The result and *len are public. */
enum block_result block_mode_finish(struct block_mode *mode, uint8_t last[AES_BLOCK_BYTES],
                                    size_t *len, bool padded);

enum { TLS_MAX_MAC_BYTES = 64 };

/*
 * Splits a decrypted MAC-then-encrypt record into content, MAC and padding, and returns the
 * content's length. Bad padding counts as none, and leaves `mac` as it was: fill that with random
 * bytes first, and the MAC check fails in the same time as any other.
 * Secret: the record, mac and the result. Public: len, which is more than mac_len.
 */
size_t tls_split_record(const uint8_t *record, size_t len, uint8_t *mac, size_t mac_len, bool ssl3);
