/* GHASH on the CPU's carry-less multiply, at any vector width. */
#include "ghash/clmul.h"
#include "ghash/ghash.h"

_Static_assert(sizeof(struct ghash_powers) <= GHASH_MAX_KEY_STATE, "callers reserve no more");

WORKER stack_mark set_key_worker(struct ghash_powers *powers, const uint8_t *h)
{
    start_powers(powers, vec_broadcast(block_load(h)));
    return stack_mark_here();
}

/* A lone block takes one multiply in one lane. GCM and GCM-SIV both end in such calls. */
WORKER stack_mark absorb_one_worker(const struct ghash_powers *powers, uint8_t *hash,
                                    const uint8_t *data, enum block_order order)
{
    const vec sum = to_elements(vec_from_block(block_load(data)), order) ^
                    vec_reverse_bytes(vec_from_block(block_load(hash)));
    block_store(hash, vec_first_block(vec_reverse_bytes(
                          multiply(sum, vec_from_block(*power_of_h(powers, 1))))));
    return stack_mark_here();
}

INLINE void absorb_blocks(struct ghash_powers *powers, uint8_t *hash, const uint8_t *data,
                          size_t blocks, enum block_order order)
{
    extend_powers(powers, blocks);
    /* Batches run one multiply ahead, so at least one block is left to bring the hash back. */
    const size_t whole = (blocks - 1) / GHASH_BATCH_BLOCKS * GHASH_BATCH_BLOCKS;
    const size_t rest = blocks - whole;
    block carried = reverse_block(block_load(hash));
    if (whole > 0) {
        struct product ahead = {0};
        add_block(&ahead, powers, carried, 1);
        carried =
            reduce_lanes(hash_batches_in(powers, ahead, data, whole * GHASH_BLOCK_BYTES, order));
    }
    struct product sum = {0};
    add_bytes_in(&sum, powers, data + whole * GHASH_BLOCK_BYTES, rest * GHASH_BLOCK_BYTES, rest,
                 order);
    add_block(&sum, powers, carried, rest - (whole > 0));
    block_store(hash, reverse_block(reduce_lanes(sum)));
}

WORKER stack_mark absorb_worker(struct ghash_powers *powers, uint8_t *hash, const uint8_t *data,
                                size_t blocks)
{
    absorb_blocks(powers, hash, data, blocks, GHASH_ORDER);
    return stack_mark_here();
}

WORKER stack_mark absorb_reversed_worker(struct ghash_powers *powers, uint8_t *hash,
                                         const uint8_t *data, size_t blocks)
{
    absorb_blocks(powers, hash, data, blocks, POLYVAL_ORDER);
    return stack_mark_here();
}

static void set_key(void *state, const uint8_t h[16])
{
    scrub(set_key_worker(state, h));
}

static void absorb(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    scrub(blocks == 1 ? absorb_one_worker(state, hash, data, GHASH_ORDER)
                      : absorb_worker(state, hash, data, blocks));
}

static void absorb_reversed(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    scrub(blocks == 1 ? absorb_one_worker(state, hash, data, POLYVAL_ORDER)
                      : absorb_reversed_worker(state, hash, data, blocks));
}

const struct ghash_ops KERNEL = {
    .key_state_bytes = sizeof(struct ghash_powers),
    .set_key = set_key,
    .absorb = absorb,
    .absorb_reversed = absorb_reversed,
};
