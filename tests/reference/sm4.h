/* GB/T 32907, with its names. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint8_t reference_sm4_sbox(uint8_t x);

/* key_len is 16. */
void reference_sm4_encrypt(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out);
void reference_sm4_decrypt(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out);
