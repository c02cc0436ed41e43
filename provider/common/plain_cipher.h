/* The ciphers without a tag, which OpenSSL gives one set of parameters: CTR, ECB, CBC, Trivium. */
#pragma once

#include "common/cipher.h"
#include "modes/block.h"

struct plain_cipher {
    struct cipher head;
    const struct block_ops *ctr_kernel;
    bool has_iv, unpadded;
    bool has_tls_mac, counter_is_lent;
    unsigned tls_version;        /* If not 0, each update is one MAC-then-encrypt record. */
    size_t tls_mac_len;          /* At most TLS_MAX_MAC_BYTES. */
    uint8_t iv[AES_BLOCK_BYTES]; /* As it was given. */
    uint8_t lent_counter[AES_BLOCK_BYTES];
    uint8_t tls_mac[TLS_MAX_MAC_BYTES];
};

INLINE void *plain_inner(const struct cipher *cipher)
{
    return cipher_inner(cipher, sizeof(struct plain_cipher));
}

/* The final call of a cipher that holds nothing back. */
enum reason stream_final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room);

/* A new length discards the IV. */
enum reason trivium_cipher_set_iv_len(struct cipher *cipher, size_t len);
