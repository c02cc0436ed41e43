/* SHA-1, SHA-224 and SHA-256 (FIPS 180-4) over a stream of any lengths. */
#pragma once

#include "base/kernel.h"

enum { SHA_BLOCK_BYTES = 64, SHA1_BYTES = 20, SHA224_BYTES = 28, SHA256_BYTES = 32 };

/*
 * Secret: h, data, digest. Public: blocks, which is not 0.
 * No call leaves a secret on the stack or in a register.
 */
struct sha_ops {
    /* Unless it is NULL, `digest` gets the new h too, big-endian: SHA1_BYTES or SHA256_BYTES. */
    void (*compress)(uint32_t h[8], const uint8_t *data, size_t blocks, uint8_t *digest);
};

extern const struct kernel_family sha1_family;
extern const struct kernel_family sha256_family; /* SHA-224 too. */

/*
 * It may be copied; wipe it when done. Any values of the first three members are a valid state,
 * so they may be saved, and restored after an init.
 */
struct sha {
    uint32_t h[8];                   /* SHA-1 uses five. */
    uint8_t buffer[SHA_BLOCK_BYTES]; /* The first bytes % 64 are input; the rest mean nothing. */
    uint64_t bytes;                  /* All input so far. */
    size_t digest_len;
    const struct sha_ops *ops;
};

void sha1_init(struct sha *sha, const struct sha_ops *ops);
void sha224_init(struct sha *sha, const struct sha_ops *ops);
void sha256_init(struct sha *sha, const struct sha_ops *ops);

/* Secret: data. Public: len. If that is 0, data may be NULL. */
void sha_update(struct sha *sha, const uint8_t *data, size_t len);

/* Writes digest_len bytes. Until the next init, further calls are safe but meaningless. */
void sha_final(struct sha *sha, uint8_t *digest);
