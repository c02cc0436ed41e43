/*
 * GHASH from integer multiplies, for CPUs with no carry-less one and no byte shuffle.
 *
 * A message is cut into rows of LANES blocks. Horner's rule in the stride, h^LANES, folds the rows
 * into one, a batch at a time. That row, or a short message, then goes a block at a time.
 */
#include "base/secret_memory.h"
#include "ghash/batch.h"
#include "ghash/ghash.h"
#include "ghash/serial.h"

/* In rows. It is what the stack has room for: their tables take up to 5.5 KiB. */
enum { MAX_BATCH = 16 / LANES };

/*
 * Where batches overtake single blocks, and where a key's calls have been long enough in all to
 * repay the first powers.
 */
#ifdef VEC_HAS_MULTIPLY64
enum { BATCHES_FROM_BLOCKS = 88, POWERS_FROM_BLOCKS = 192 };
#else
enum { BATCHES_FROM_BLOCKS = 22, POWERS_FROM_BLOCKS = 44 };
#endif

/* Each element is stored times x, as a multiplier must be. */
struct key {
    uint8_t h[GHASH_BLOCK_BYTES];
    uint8_t powers[MAX_BATCH][GHASH_BLOCK_BYTES]; /* Element i is the stride to the power i + 1. */
    size_t power_count, blocks_seen;
};

_Static_assert(sizeof(struct key) <= GHASH_MAX_KEY_STATE, "the key state is too large");

static void multiply(uint8_t product[16], const uint8_t a[16], const uint8_t b[16])
{
    memset(product, 0, GHASH_BLOCK_BYTES);
    ghash_serial_absorb(a, product, b, 1, GHASH_ORDER);
}

/* Each is made from the middle of the table, so that it need not wait for the one before. */
static void extend_powers(struct key *key, size_t wanted)
{
    _Static_assert(LANES <= 2, "the stride is h or its square");
    if (key->power_count == 0) {
        if (LANES == 1)
            block_store(key->powers[0], block_load(key->h));
        else
            multiply(key->powers[0], key->h, key->h);
        key->power_count = 1;
    }
    for (size_t i = key->power_count; i < wanted; key->power_count = ++i)
        multiply(key->powers[i], key->powers[i / 2], key->powers[(i - 1) / 2]);
}

/* An even count. A longer batch is joined less often, but needs more powers and a longer table. */
static size_t best_batch(size_t rows)
{
    size_t batch = 4;
    while (batch < MAX_BATCH && batch * batch < 2 * rows)
        batch += 2;
    return batch;
}

/* The first 1 to LANES blocks and the hash so far, after zeros, which change nothing. */
INLINE struct row first_row(const uint8_t hash[16], const uint8_t *data, size_t blocks,
                            enum block_order order)
{
    uint8_t row[ROW_BYTES] = {0}, *start = row + ROW_BYTES - blocks * GHASH_BLOCK_BYTES;
    block_store(start, block_load(hash));
    for (size_t at = 0; at < blocks * GHASH_BLOCK_BYTES; at += GHASH_BLOCK_BYTES)
        block_store(start + at, block_load(start + at) ^ load_in_ghash_order(data + at, order));
    return row_load(row);
}

WORKER stack_mark fold_rows(uint8_t out[ROW_BYTES], const struct key *key, const uint8_t hash[16],
                            const uint8_t *data, size_t blocks, size_t batch,
                            enum block_order order)
{
    const size_t pairs = batch / 2;
    /* A multiply may read a little past the table. */
    vec room[COUNT_OF(passes) * pairs * sizeof(struct operand) / sizeof(vec) + 1];
    struct operand *table = (struct operand *)room;
    for (size_t i = 0; i < pairs; i++)
        tabulate(table + i, pairs, row_broadcast(key->powers[2 * i]),
                 row_broadcast(key->powers[2 * i + 1]));

    size_t rows = (blocks - 1) / LANES, first_blocks = blocks - rows * LANES;
    struct row sum = first_row(hash, data, first_blocks, order);
    struct pair mixed[pairs];
    data += first_blocks * GHASH_BLOCK_BYTES;
    while (rows > 0) {
        size_t count = min_size(rows, batch);
        const uint8_t *last = data + (count - 1) * ROW_BYTES;
        for (size_t i = 0; i + 1 < count; i++)
            cut_row(mixed[i / 2].words[i % 2], row_load_in(last - (i + 1) * ROW_BYTES, order));
        cut_row(mixed[(count - 1) / 2].words[(count - 1) % 2], sum);
        if (count % 2)
            cut_row(mixed[count / 2].words[1], (struct row){0});
        sum =
            row_xor(multiply_batch(mixed, (count + 1) / 2, table, pairs), row_load_in(last, order));
        data += count * ROW_BYTES;
        rows -= count;
    }
    row_store(out, sum);
    return stack_mark_here();
}

INLINE void absorb_in(struct key *key, uint8_t hash[16], const uint8_t *data, size_t blocks,
                      enum block_order order)
{
    key->blocks_seen = min_size(key->blocks_seen + blocks, POWERS_FROM_BLOCKS);
    if (blocks < BATCHES_FROM_BLOCKS || key->blocks_seen < POWERS_FROM_BLOCKS) {
        ghash_serial_absorb(key->h, hash, data, blocks, order);
        return;
    }
    size_t batch = best_batch(blocks / LANES);
    extend_powers(key, batch);
    uint8_t row[ROW_BYTES];
    scrub(fold_rows(row, key, hash, data, blocks, batch, order));
    memset(hash, 0, GHASH_BLOCK_BYTES);
    ghash_serial_absorb(key->h, hash, row, LANES, GHASH_ORDER);
    wipe(row, sizeof row);
}

static void absorb(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    absorb_in(state, hash, data, blocks, GHASH_ORDER);
}

static void absorb_reversed(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    absorb_in(state, hash, data, blocks, POLYVAL_ORDER);
}

static void set_key(void *state, const uint8_t h[16])
{
    struct key *key = state;
    key->power_count = key->blocks_seen = 0;
    wipe_small(key->powers, sizeof key->powers);
    uint64_t high = load_be64(h), low = load_be64(h + 8);
    uint64_t overflow = value_barrier(0 - (high >> 63));
    store_be64(key->h, high << 1 ^ low >> 63 ^ (overflow & 0xc200000000000000));
    store_be64(key->h + 8, low << 1 ^ (overflow & 1));
    clear_registers();
}

const struct ghash_ops KERNEL = {sizeof(struct key), set_key, absorb, absorb_reversed};
