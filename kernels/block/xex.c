/*
 * These work a tile at a time. The masks wait in a buffer on the stack while the kernel runs in
 * place on the output. No secret is in a register across that call, where the kernel might save it.
 */
#include "block/xex.h"

#define VEC_BYTES 8 /* For scrub(). */
#include "vec/vec.h"

enum { TILE_BLOCKS = 64 };

INLINE void add_tweaks(enum bit_order order, uint8_t tweak[16], block *tile, const uint8_t *in,
                       uint8_t *out, size_t blocks)
{
    struct element next = load_element(tweak, order);
    for (size_t i = 0; i < blocks; i++, next = doubled(next, order)) {
        const block mask = element_block(next, order);
        tile[i] = mask;
        block_store(out + i * LANE_BYTES, block_load(in + i * LANE_BYTES) ^ mask);
    }
    block_store(tweak, element_block(next, order));
}

WORKER stack_mark add_tweaks_worker(enum bit_order order, uint8_t tweak[16], block *tile,
                                    const uint8_t *in, uint8_t *out, size_t blocks)
{
    if (order == XTS_IEEE)
        add_tweaks(XTS_IEEE, tweak, tile, in, out, blocks);
    else
        add_tweaks(XTS_GB, tweak, tile, in, out, blocks);
    return stack_mark_here();
}

/* Adds the masks again unless `tile` is NULL, and the results to *sum unless that is. */
INLINE void finish_tile(const block *tile, uint8_t *data, size_t blocks, block *sum)
{
    block total = {0};
    for (size_t i = 0; i < blocks; i++, data += LANE_BYTES) {
        block x = block_load(data);
        if (tile) {
            x ^= tile[i];
            block_store(data, x);
        }
        total ^= x;
    }
    if (sum)
        *sum ^= total;
}

WORKER stack_mark finish_tile_worker(const block *tile, uint8_t *data, size_t blocks, block *sum)
{
    if (!sum)
        finish_tile(tile, data, blocks, NULL);
    else
        finish_tile(tile, data, blocks, sum);
    return stack_mark_here();
}

void generic_xts(const struct block_ops *ops, void *state, enum direction direction,
                 enum bit_order order, uint8_t tweak[16], const uint8_t *in, uint8_t *out,
                 size_t blocks)
{
    block tile[TILE_BLOCKS];
    for (size_t done = 0; done < blocks; done += TILE_BLOCKS) {
        const size_t now = min_size(blocks - done, TILE_BLOCKS);
        uint8_t *data = out + done * LANE_BYTES;
        scrub(add_tweaks_worker(order, tweak, tile, in + done * LANE_BYTES, data, now));
        (direction == FORWARD ? ops->encrypt : ops->decrypt)(state, data, data, now);
        scrub(finish_tile_worker(tile, data, now, NULL));
    }
    wipe(tile, min_size(blocks, TILE_BLOCKS) * LANE_BYTES);
}

/* `out` may be the tile, which then keeps no masks. The input joins *sum unless that is NULL. */
WORKER stack_mark add_offsets_worker(const struct ocb_masks *masks, struct ocb_run *run,
                                     block *tile, const uint8_t *in, uint8_t *out, size_t blocks,
                                     block *sum)
{
    block offset = run->offset, total = {0};
    const uint64_t first = run->blocks + 1;
    for (size_t i = 0; i < blocks; i++) {
        const block x = block_load(in + i * LANE_BYTES);
        offset ^= ocb_step(masks, first + i);
        tile[i] = offset;
        block_store(out + i * LANE_BYTES, x ^ offset);
        total ^= x;
    }
    run->offset = offset;
    run->blocks += blocks;
    if (sum)
        *sum ^= total;
    return stack_mark_here();
}

void generic_ocb(const struct block_ops *ops, void *state, enum ocb_work work,
                 const struct ocb_masks *masks, struct ocb_run *run, const uint8_t *in,
                 uint8_t *out, size_t blocks)
{
    block tile[TILE_BLOCKS];
    for (size_t done = 0; done < blocks; done += TILE_BLOCKS) {
        const size_t now = min_size(blocks - done, TILE_BLOCKS);
        uint8_t *data = work == OCB_HASH ? (uint8_t *)tile : out + done * LANE_BYTES;
        scrub(add_offsets_worker(masks, run, tile, in + done * LANE_BYTES, data, now,
                                 work == OCB_ENCRYPT ? &run->sum : NULL));
        (work == OCB_DECRYPT ? ops->decrypt : ops->encrypt)(state, data, data, now);
        scrub(finish_tile_worker(work == OCB_HASH ? NULL : tile, data, now,
                                 work == OCB_ENCRYPT ? NULL : &run->sum));
    }
    wipe(tile, min_size(blocks, TILE_BLOCKS) * LANE_BYTES);
}
