/* GHASH (NIST SP 800-38D) on whole blocks, and with it POLYVAL (RFC 8452). */
#pragma once

#include "base/kernel.h"

enum {
    GHASH_BLOCK_BYTES = 16,
    GHASH_MAX_KEY_STATE = 1024, /* No kernel's key_state_bytes is larger. */
};

/* POLYVAL's blocks are GHASH's with their bytes reversed. */
enum block_order { GHASH_ORDER, POLYVAL_ORDER };

INLINE block load_in_ghash_order(const uint8_t bytes[16], enum block_order order)
{
    return order == GHASH_ORDER ? block_load(bytes)
                                : block_from_be64(load_le64(bytes + 8), load_le64(bytes));
}

/*
 * Secret: h, hash, data. Public: blocks, which is not 0.
 * No call leaves a secret on the stack or in a register.
 *
 * `state` is key_state_bytes of memory on a cache line boundary, in the kernel's own layout. It
 * holds no pointer, so it may be copied. Powers of h are added to it once a message is long enough
 * to repay them.
 */
typedef void absorb_fn(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks);

struct ghash_ops {
    size_t key_state_bytes;
    void (*set_key)(void *state, const uint8_t h[16]);

    /* hash = (hash ^ block) * h for each block, all in the standard's byte order. */
    absorb_fn *absorb;

    /* The same for `data` in POLYVAL_ORDER. h and `hash` stay in GHASH's. */
    absorb_fn *absorb_reversed;
};

extern const struct kernel_family ghash_family;
