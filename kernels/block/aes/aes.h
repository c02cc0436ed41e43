/* AES (FIPS 197) on whole blocks. */
#pragma once

#include "base/kernel.h"

enum {
    AES_BLOCK_BYTES = 16,
    AES_MAX_ROUNDS = 14,
    AES_MAX_KEY_STATE = 2304, /* No kernel's key_state_bytes is larger. */
    AES_MAX_BATCH = 512,      /* Nor its batch_bytes. */
};

/*
 * Secret: keys, data, counters and chaining values. Public: lengths.
 * out <= in, or disjoint. blocks > 0. No call leaves a secret on the stack or in a register.
 *
 * `state` is key_state_bytes of memory on a cache line boundary, in the kernel's own layout. It
 * holds no pointer, so it may be copied. A kernel may complete it on first use.
 */
struct aes_ops {
    size_t key_state_bytes;
    size_t batch_bytes; /* A power of two. Keystream is cheapest in multiples of it. */

    /* key_len is 16, 24 or 32. A state serves one direction. */
    void (*set_encrypt_key)(void *state, const uint8_t *key, size_t key_len);
    void (*set_decrypt_key)(void *state, const uint8_t *key, size_t key_len);

    /* out = in ^ keystream. The counter's last 32 bits count up, big-endian, and wrap alone. */
    void (*ctr32)(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                  size_t blocks);

    void (*ecb_encrypt)(void *state, const uint8_t *in, uint8_t *out, size_t blocks);
    void (*ecb_decrypt)(void *state, const uint8_t *in, uint8_t *out, size_t blocks);

    /* `chain` is the IV on entry and the last ciphertext block on return. */
    void (*cbc_encrypt)(void *state, uint8_t chain[16], const uint8_t *in, uint8_t *out,
                        size_t blocks);
    void (*cbc_decrypt)(void *state, uint8_t chain[16], const uint8_t *in, uint8_t *out,
                        size_t blocks);
};

extern const struct kernel_family aes_family;
