/* XTS (IEEE 1619 and GB/T 17964), for a cipher with blocks of 16 bytes. */
#pragma once

#include "block/xex.h"

enum {
    XTS_BLOCK_BYTES = 16,
    XTS_MAX_UNIT_BYTES = XTS_BLOCK_BYTES << 20, /* IEEE 1619-2018 and SP 800-38E. */
};

/*
 * xts_size() bytes on a cache line boundary. It may be copied with memcpy(); wipe it when done.
 * Secret: the keys, the IV and the data. Public: lengths. out <= in, or disjoint.
 */
struct xts {
    const struct block_ops *ops;
    enum direction direction;
    enum bit_order order; /* XTS_IEEE or XTS_GB. The caller may change it between data units. */
    /* A call works in these, so that it has no stack to wipe. */
    _Alignas(XTS_BLOCK_BYTES) uint8_t tweak[XTS_BLOCK_BYTES],
        next_tweak[XTS_BLOCK_BYTES], last[XTS_BLOCK_BYTES];
    _Alignas(CACHE_LINE) uint8_t key_states[]; /* The data's, then the tweak's. */
};

size_t xts_size(const struct block_ops *ops);
void xts_init(struct xts *xts, const struct block_ops *ops, enum bit_order order);

/* `keys` is the data's key and then the tweak's. Nothing of the earlier keys stays. */
void xts_set_keys(struct xts *xts, const uint8_t *keys, size_t len, enum direction direction);

INLINE void *xts_tweak_key(struct xts *xts)
{
    return xts->key_states + round_up(xts->ops->key_state_bytes, CACHE_LINE);
}

/* For xts_crypt(), where the kernel cannot do it all in one call. */
void xts_crypt_in_steps(struct xts *xts, const uint8_t iv[XTS_BLOCK_BYTES], const uint8_t *in,
                        uint8_t *out, size_t len);

/* One whole data unit, of XTS_BLOCK_BYTES to XTS_MAX_UNIT_BYTES, in the keys' direction. */
INLINE void xts_crypt(struct xts *xts, const uint8_t iv[XTS_BLOCK_BYTES], const uint8_t *in,
                      uint8_t *out, size_t len)
{
    const struct block_ops *ops = xts->ops;
    xts_unit_fn *own = xts->direction == FORWARD ? ops->xts_encrypt_unit : ops->xts_decrypt_unit;
    if (LIKELY(own && xts->order == XTS_IEEE))
        own(xts->key_states, xts_tweak_key(xts), iv, in, out, len);
    else
        xts_crypt_in_steps(xts, iv, in, out, len);
}
