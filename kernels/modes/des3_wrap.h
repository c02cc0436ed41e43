/* The Triple-DES key wrap of RFC 3217: a SHA-1 checksum, CBC, a reversal, and CBC again. */
#pragma once

#include "modes/ecb_cbc.h"
#include "sha/sha.h"

enum { DES3_WRAP_BLOCK_BYTES = 8, DES3_WRAP_OVERHEAD = 16 };

/*
 * `cbc` has a key for the direction of the call. `len` is whole blocks.
 * Secret: the key and the data. Public: len, and whether unwrapping succeeded.
 * out <= in, or disjoint.
 */
void des3_wrap(struct block_mode *cbc, const struct sha_ops *sha1,
               const uint8_t random_iv[DES3_WRAP_BLOCK_BYTES], const uint8_t *in, uint8_t *out,
               size_t len);

/* len is more than the overhead. If the checksum is wrong, wipes the output and returns false. */
bool des3_unwrap(struct block_mode *cbc, const struct sha_ops *sha1, const uint8_t *in,
                 uint8_t *out, size_t len);
