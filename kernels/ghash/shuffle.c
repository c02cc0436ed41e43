/*
 * GHASH from byte shuffles, for vectors that have those and no carry-less multiply.
 *
 * A long message is folded into one stripe. That, or a shorter message, goes in batches of two
 * vecs, each lane times its own power of h. The shortest go a block at a time. Only h's tables fit
 * in the key's state, so each call makes the others that it needs.
 */
#include "base/secret_memory.h"
#include "ghash/ghash.h"
#include "ghash/stripes.h"

enum { BATCH_VECS = 2, BATCH_BLOCKS = BATCH_VECS * VEC_BLOCKS };

/*
 * Where batches overtake single blocks, where a key's calls have been long enough in all to repay
 * the powers, and where stripes overtake batches.
 */
enum {
    BATCHES_FROM_BLOCKS = 6,
    POWERS_FROM_BLOCKS = 12,
    STRIPES_FROM_BLOCKS = 12 + 40 * VEC_BLOCKS,
};

struct key {
    block h_tables[ELEMENT_TABLES];
    uint8_t powers[BATCH_BLOCKS][GHASH_BLOCK_BYTES]; /* h^BATCH_BLOCKS down to h. */
    block stripe_power;                              /* h to the number of blocks in a stripe. */
    size_t blocks_seen; /* The powers exist once it is POWERS_FROM_BLOCKS. */
};

_Static_assert(sizeof(struct key) <= GHASH_MAX_KEY_STATE, "the key state is too large");

INLINE vec load_element(const uint8_t bytes[GHASH_BLOCK_BYTES])
{
    return vec_reverse_bytes(vec_from_block(block_load(bytes)));
}

INLINE void store_element(uint8_t bytes[GHASH_BLOCK_BYTES], vec element)
{
    block_store(bytes, vec_first_block(vec_reverse_bytes(element)));
}

/* POLYVAL's order is that of elements already. */
INLINE vec to_elements(vec data, enum block_order order)
{
    return order == GHASH_ORDER ? vec_reverse_bytes(data) : data;
}

INLINE uint8_t *power_of_h(struct key *key, size_t exponent)
{
    return key->powers[BATCH_BLOCKS - exponent];
}

WORKER stack_mark absorb_blocks(const struct key *key, uint8_t hash[16], const uint8_t *data,
                                size_t blocks, enum block_order order)
{
    const void *tables = key->h_tables;
    vec sum = load_element(hash);
    for (; blocks > 0; blocks--, data += GHASH_BLOCK_BYTES) {
        memory_barrier(tables); /* Or they are all copied to the stack first. */
        sum ^= to_elements(vec_from_block(block_load(data)), order);
        sum = sum_of_products(&sum, &tables, 1, GHASH_BLOCK_BYTES);
    }
    store_element(hash, sum);
    return stack_mark_here();
}

WORKER stack_mark make_powers(struct key *key)
{
    stack_mark mark = stack_mark_here();
    for (size_t i = 2; i <= BATCH_BLOCKS; i++) {
        if (i % 2) {
            block_store(power_of_h(key, i), (block){0});
            mark = absorb_blocks(key, power_of_h(key, i), power_of_h(key, i - 1), 1, GHASH_ORDER);
        } else {
            store_element(power_of_h(key, i), square(load_element(power_of_h(key, i / 2))));
        }
    }
    vec power = load_element(power_of_h(key, BATCH_BLOCKS));
    for (size_t vecs = BATCH_VECS; vecs < STRIPE_VECS; vecs *= 2)
        power = square(power);
    key->stripe_power = vec_first_block(power);
    return mark;
}

/*
 * Fills `head` with the hash so far and the first blocks, after zeros, which change nothing.
 * Returns how many bytes that took, which leaves a multiple of the head's size.
 */
INLINE size_t take_head(vec *head, size_t vecs, const uint8_t hash[16], const uint8_t *data,
                        size_t blocks, enum block_order order)
{
    size_t len = ((blocks - 1) % (vecs * VEC_BLOCKS) + 1) * GHASH_BLOCK_BYTES;
    uint8_t *start = (uint8_t *)(head + vecs) - len;
    UNROLL
    for (size_t i = 0; i < vecs; i++)
        head[i] = (vec){0};
    block_store(start, vec_first_block(reorder(vec_from_block(block_load(hash)), order)));
    for (size_t at = 0; at < len; at += GHASH_BLOCK_BYTES)
        block_store(start + at, block_load(start + at) ^ block_load(data + at));
    return len;
}

/* The tables of a batch's powers. With one lane to a vec the last is h, which has its own. */
enum { NEW_VECS = VEC_BLOCKS == 1 ? BATCH_VECS - 1 : BATCH_VECS };
typedef vec batch_tables[NEW_VECS][ELEMENT_TABLES];

WORKER stack_mark run_batches(const struct key *key, batch_tables made, uint8_t hash[16],
                              const uint8_t *data, size_t blocks, enum block_order order)
{
    vec head[BATCH_VECS];
    size_t at = take_head(head, BATCH_VECS, hash, data, blocks, order);

    const void *tables[BATCH_VECS] = {[BATCH_VECS - 1] = key->h_tables};
    stack_mark mark;
    for (size_t i = 0; i < NEW_VECS; i++)
        mark =
            tabulate(made[i], VEC_BYTES, vec_reverse_bytes(vec_load(key->powers[i * VEC_BLOCKS])));
    UNROLL
    for (size_t i = 0; i < NEW_VECS; i++)
        tables[i] = made[i];

    vec sum = {0};
    const uint8_t *batch = (const uint8_t *)head;
    for (; at <= blocks * GHASH_BLOCK_BYTES; batch = data + at, at += sizeof head) {
        memory_barrier(made);
        vec x[BATCH_VECS];
        UNROLL
        for (size_t i = 0; i < BATCH_VECS; i++)
            x[i] = to_elements(vec_load(batch + i * VEC_BYTES), order);
        x[0] ^= sum;
        sum = vec_from_block(vec_xor_lanes(sum_of_products(x, tables, BATCH_VECS, VEC_BYTES)));
    }
    store_element(hash, sum);
    return mark;
}

WORKER stack_mark absorb_batches(const struct key *key, uint8_t hash[16], const uint8_t *data,
                                 size_t blocks, enum block_order order)
{
    batch_tables made;
    return run_batches(key, made, hash, data, blocks, order);
}

WORKER stack_mark absorb_stripes(const struct key *key, uint8_t hash[16], const uint8_t *data,
                                 size_t blocks, enum block_order order)
{
    /* The stack has no room for both stages' tables at once. */
    union {
        struct folding folding;
        struct {
            vec sum[STRIPE_VECS];
            batch_tables made;
        };
    } work;
    stack_mark mark = tabulate_points(&work.folding, vec_from_block(key->stripe_power));
    size_t at = take_head(work.sum, STRIPE_VECS, hash, data, blocks, order);
    const size_t rest = blocks * GHASH_BLOCK_BYTES - at;
    mark = stack_mark_deeper(mark, order == GHASH_ORDER
                                       ? fold_stripes(&work.folding, data + at, rest)
                                       : fold_reversed_stripes(&work.folding, data + at, rest));
    block_store(hash, (block){0});
    return stack_mark_deeper(mark, run_batches(key, work.made, hash, (const uint8_t *)work.sum,
                                               STRIPE_VECS * VEC_BLOCKS, GHASH_ORDER));
}

INLINE void absorb_in(struct key *key, uint8_t hash[16], const uint8_t *data, size_t blocks,
                      enum block_order order)
{
    if (key->blocks_seen < POWERS_FROM_BLOCKS) {
        key->blocks_seen = min_size(key->blocks_seen + blocks, POWERS_FROM_BLOCKS);
        if (key->blocks_seen == POWERS_FROM_BLOCKS)
            scrub(make_powers(key));
    }
    bool is_short = blocks < BATCHES_FROM_BLOCKS || key->blocks_seen < POWERS_FROM_BLOCKS;
    scrub(is_short                       ? absorb_blocks(key, hash, data, blocks, order)
          : blocks < STRIPES_FROM_BLOCKS ? absorb_batches(key, hash, data, blocks, order)
                                         : absorb_stripes(key, hash, data, blocks, order));
}

static void absorb(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    absorb_in(state, hash, data, blocks, GHASH_ORDER);
}

static void absorb_reversed(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    absorb_in(state, hash, data, blocks, POLYVAL_ORDER);
}

WORKER stack_mark start_key(struct key *key, const uint8_t h[16])
{
    key->blocks_seen = 0;
    wipe_small(key->powers, sizeof key->powers);
    key->stripe_power = (block){0};
    block_store(power_of_h(key, 1), block_load(h));
    return tabulate(key->h_tables, GHASH_BLOCK_BYTES, load_element(h));
}

static void set_key(void *state, const uint8_t h[16])
{
    scrub(start_key(state, h));
}

const struct ghash_ops KERNEL = {sizeof(struct key), set_key, absorb, absorb_reversed};
