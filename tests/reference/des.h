/* SP 800-67, bit by bit. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `box` is from 0 to 7, and `index` is its six input bits. */
unsigned reference_des_sbox(unsigned box, unsigned index);

/* key_len is 16 or 24. */
void reference_des_encrypt(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out);
void reference_des_decrypt(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out);
