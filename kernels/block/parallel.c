/*
 * These work a tile at a time, through a buffer on the stack. The kernel's frames come on top of
 * it, so the tile is small, and a kernel with larger batches should bring its own operations.
 */
#include "block/parallel.h"

#include "base/secret.h"
#include "block/counter.h"
#include "vec/registers.h"

enum { TILE_BYTES = 1024 };

INLINE void count_in_tiles(const struct block_ops *ops, void *state, const uint8_t counter[16],
                           const uint8_t *in, uint8_t *out, size_t blocks, bool little_endian)
{
    _Alignas(CACHE_LINE) uint8_t tile[TILE_BYTES];
    const size_t total = blocks * LANE_BYTES;
    for (size_t at = 0; at < total; at += TILE_BYTES) {
        const size_t len = min_size(total - at, TILE_BYTES);
        for (size_t i = 0; i < len; i += LANE_BYTES) {
            const size_t done = (at + i) / LANE_BYTES;
            block_store(tile + i, little_endian ? le_counter_after(counter, done)
                                                : counter_after(counter, done));
        }
        ops->encrypt(state, tile, tile, len / LANE_BYTES);
        xor_bytes(out + at, in + at, tile, len);
    }
    wipe(tile, min_size(total, TILE_BYTES));
    clear_registers();
}

void generic_ctr32(const struct block_ops *ops, void *state, const uint8_t counter[16],
                   const uint8_t *in, uint8_t *out, size_t blocks)
{
    count_in_tiles(ops, state, counter, in, out, blocks, false);
}

void generic_ctr32_le(const struct block_ops *ops, void *state, const uint8_t counter[16],
                      const uint8_t *in, uint8_t *out, size_t blocks)
{
    count_in_tiles(ops, state, counter, in, out, blocks, true);
}

/* Not memcpy(), which would leave data in registers that cannot be named here. */
static void copy_blocks(uint8_t *to, const uint8_t *from, size_t len)
{
    for (size_t at = 0; at < len; at += sizeof(uint64_t)) {
        store_le64(to + at, load_le64(from + at));
        memory_barrier(to);
    }
}

void generic_unchain(const struct block_ops *ops, void *state, enum chain chain, uint8_t *iv,
                     const uint8_t *in, uint8_t *out, size_t blocks)
{
    /* Each block's predecessor, which `out` may overwrite. */
    _Alignas(CACHE_LINE) uint8_t tile[TILE_BYTES];
    const size_t size = ops->block_bytes, total = blocks * size;
    for (size_t at = 0; at < total; at += TILE_BYTES) {
        const size_t len = min_size(total - at, TILE_BYTES);
        copy_blocks(tile, iv, size);
        copy_blocks(tile + size, in + at, len - size);
        copy_blocks(iv, in + at + len - size, size);
        if (chain == CHAIN_CBC) {
            ops->decrypt(state, in + at, out + at, len / size);
            xor_bytes(out + at, out + at, tile, len);
        } else {
            ops->encrypt(state, tile, tile, len / size);
            xor_bytes(out + at, in + at, tile, len);
        }
    }
    wipe(tile, min_size(total, TILE_BYTES));
    clear_registers();
}
