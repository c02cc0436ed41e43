/* RFC 3713, with its names. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* SBOX1 to SBOX4. */
uint8_t reference_camellia_sbox(unsigned number, uint8_t x);

/* key_len is 16, 24 or 32. */
void reference_camellia_encrypt(const uint8_t *key, size_t key_len, const uint8_t *in,
                                uint8_t *out);
void reference_camellia_decrypt(const uint8_t *key, size_t key_len, const uint8_t *in,
                                uint8_t *out);
