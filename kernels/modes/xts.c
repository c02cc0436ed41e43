#include "modes/xts.h"

#define VEC_BYTES 8 /* For scrub(). */
#include "vec/vec.h"

size_t xts_size(const struct block_ops *ops)
{
    return sizeof(struct xts) + 2 * round_up(ops->key_state_bytes, CACHE_LINE);
}

void xts_init(struct xts *xts, const struct block_ops *ops, enum bit_order order)
{
    *xts = (struct xts){.ops = ops, .order = order};
}

void xts_set_keys(struct xts *xts, const uint8_t *keys, size_t len, enum direction direction)
{
    *xts = (struct xts){.ops = xts->ops, .direction = direction, .order = xts->order};
    xts->ops->set_key(xts->key_states, keys, len / 2, direction);
    xts->ops->set_key(xts_tweak_key(xts), keys + len / 2, len / 2, FORWARD);
}

INLINE void crypt_blocks(struct xts *xts, uint8_t *tweak, const uint8_t *in, uint8_t *out,
                         size_t blocks)
{
    block_xts(xts->ops, xts->key_states, xts->direction, xts->order, tweak, in, out, blocks);
}

WORKER stack_mark look_ahead_worker(struct xts *xts)
{
    const struct element tweak = load_element(xts->tweak, xts->order);
    block_store(xts->next_tweak, element_block(doubled(tweak, xts->order), xts->order));
    return stack_mark_here();
}

WORKER stack_mark steal_worker(struct xts *xts, const uint8_t *whole, const uint8_t *in,
                               uint8_t *out, size_t len)
{
    block_store(xts->last, steal_bytes(block_load(whole), in, out, len));
    return stack_mark_here();
}

/* The last whole block lends its end to the partial one. Decryption swaps their tweaks. */
OUT_OF_LINE void crypt_with_stealing(struct xts *xts, const uint8_t *in, uint8_t *out, size_t len)
{
    const size_t blocks = len / XTS_BLOCK_BYTES, end = blocks * XTS_BLOCK_BYTES,
                 last = end - XTS_BLOCK_BYTES;
    if (xts->direction == FORWARD) {
        crypt_blocks(xts, xts->tweak, in, out, blocks);
    } else {
        if (blocks > 1)
            crypt_blocks(xts, xts->tweak, in, out, blocks - 1);
        scrub(look_ahead_worker(xts));
        crypt_blocks(xts, xts->next_tweak, in + last, out + last, 1);
    }
    scrub(steal_worker(xts, out + last, in + end, out + end, len - end));
    crypt_blocks(xts, xts->tweak, xts->last, out + last, 1);
}

void xts_crypt_in_steps(struct xts *xts, const uint8_t iv[XTS_BLOCK_BYTES], const uint8_t *in,
                        uint8_t *out, size_t len)
{
    xts->ops->encrypt(xts_tweak_key(xts), iv, xts->tweak, 1);
    if (LIKELY(len % XTS_BLOCK_BYTES == 0))
        crypt_blocks(xts, xts->tweak, in, out, len / XTS_BLOCK_BYTES);
    else
        crypt_with_stealing(xts, in, out, len);
}
