/* Copying and wiping secrets a block at a time. */
#pragma once

#include "base/secret.h"
#include "vec/registers.h"

/* Not memcpy(), which would leave secrets in registers that cannot be named here. len >= 16. */
INLINE void copy_secret(void *to, const void *from, size_t len)
{
    uint8_t *out = to;
    const uint8_t *in = from;
    size_t last = len - LANE_BYTES;
#pragma GCC unroll 8
    for (size_t at = 0; at < last; at += LANE_BYTES) {
        block_store(out + at, block_load(in + at));
        memory_barrier(out);
    }
    block_store(out + last, block_load(in + last));
    clear_registers();
}

/* For a small, constant len, which gcc would wipe with REP STOS: that is slow to start. */
INLINE void wipe_small(void *secret, size_t len)
{
    UNROLL
    for (size_t at = 0; at < len; at += LANE_BYTES)
        wipe((uint8_t *)secret + at, min_size(LANE_BYTES, len - at));
}
