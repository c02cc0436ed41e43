/* GHASH (NIST SP 800-38D) on whole blocks. */
#pragma once

#include "base/kernel.h"

enum {
    GHASH_BLOCK_BYTES = 16,
    GHASH_MAX_KEY_STATE = 1024, /* No kernel's key_state_bytes is larger. */
};

/*
 * Secret: h, hash, data. Public: blocks, which is not 0.
 * No call leaves a secret on the stack or in a register.
 *
 * `state` is key_state_bytes of memory on a cache line boundary, in the kernel's own layout. It
 * holds no pointer, so it may be copied. Powers of h are added to it once a message is long enough
 * to repay them.
 */
struct ghash_ops {
    size_t key_state_bytes;
    void (*set_key)(void *state, const uint8_t h[16]);

    /* hash = (hash ^ block) * h for each block, all in the standard's byte order. */
    void (*absorb)(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks);
};

extern const struct kernel_family ghash_family;
