/* PBKDF2 (RFC 8018) with HMAC-SHA-1 or HMAC-SHA-256. */
#pragma once

#include "sha/sha.h"

struct pbkdf2 {
    const struct sha_ops *ops;
    void (*init)(struct sha *sha, const struct sha_ops *ops); /* sha1_init or sha256_init. */
    const uint8_t *password, *salt;
    size_t password_len, salt_len;
    uint64_t iterations; /* Not 0. */
};

/* Secret: the password, the salt and the key. Public: lengths. len is under 2^32 digests. */
void pbkdf2_derive(const struct pbkdf2 *input, uint8_t *key, size_t len);
