/* The rules of ECB and CBC that ciphertext stealing shares. */
#pragma once

#include "rules/plain.h"

size_t ecb_cbc_inner_bytes(const struct cipher *head);
void ecb_cbc_setup(struct cipher *cipher);
refusal ecb_cbc_init(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                     size_t iv_len);
cipher_step ecb_cbc_unbuffered;
uint8_t *ecb_cbc_live_iv(struct cipher *cipher, unsigned *num);
