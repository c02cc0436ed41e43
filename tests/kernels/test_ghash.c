/* Every GHASH kernel against the reference. */
#include "ghash/ghash.h"
#include "reference/ghash.h"
#include "support/support.h"

enum {
    EVERY_COUNT_TO = 300, /* Past four of the widest stripes. */
    LONGEST = 2100,       /* Long enough for every kernel to use all of its powers. */
};

/* A kernel and the reference, fed in step. The key state ends at a guard page. */
struct pair {
    const struct ghash_ops *ops;
    struct guarded memory;
    uint8_t *state;
    enum block_order order; /* Of the data. */
    uint8_t h[GHASH_BLOCK_BYTES], hash[GHASH_BLOCK_BYTES];
};

static struct pair pair_new(void **state)
{
    struct pair pair = {.ops = ops_under_test(state), .memory = guarded_new(GHASH_MAX_KEY_STATE)};
    assert_in_range(pair.ops->key_state_bytes, 1, GHASH_MAX_KEY_STATE);
    pair.state = pair.memory.end - round_up(pair.ops->key_state_bytes, CACHE_LINE);
    random_bytes(pair.state, pair.ops->key_state_bytes);
    return pair;
}

static void set_random_key(struct pair *pair)
{
    random_bytes(pair->h, sizeof pair->h);
    random_bytes(pair->hash, sizeof pair->hash);
    pair->ops->set_key(pair->state, pair->h);
}

static void absorb_and_compare(struct pair *pair, const uint8_t *data, size_t blocks)
{
    uint8_t expected[GHASH_BLOCK_BYTES];
    memcpy(expected, pair->hash, sizeof expected);
    for (size_t at = 0; at < blocks * GHASH_BLOCK_BYTES; at += GHASH_BLOCK_BYTES) {
        uint8_t bytes[GHASH_BLOCK_BYTES];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = data[at + (pair->order == GHASH_ORDER ? i : sizeof bytes - 1 - i)];
        reference_ghash(pair->h, expected, bytes, 1);
    }
    (pair->order == GHASH_ORDER ? pair->ops->absorb : pair->ops->absorb_reversed)(
        pair->state, pair->hash, data, blocks);
    if (memcmp(pair->hash, expected, sizeof expected) != 0)
        fail_msg("wrong hash of %zu blocks in order %d", blocks, pair->order);
}

static void passes_its_self_test(void **state)
{
    assert_true(ghash_family.gives_known_answers(ops_under_test(state), &(struct scratch){0}));
}

/* Test case 2 of McGrew and Viega, "The Galois/Counter Mode of Operation". */
static void gives_the_published_answer(void **state)
{
    struct pair pair = pair_new(state);
    uint8_t data[2 * GHASH_BLOCK_BYTES], expected[GHASH_BLOCK_BYTES];
    from_hex(pair.h, sizeof pair.h, "66e94bd4ef8a2c3b884cfa59ca342b2e");
    from_hex(data, sizeof data, "0388dace60b6a392f328c2b971b2fe7800000000000000000000000000000080");
    from_hex(expected, sizeof expected, "f38cbb1ad69223dcc3457ae5b6b0f885");
    pair.ops->set_key(pair.state, pair.h);
    absorb_and_compare(&pair, data, 2);
    assert_memory_equal(pair.hash, expected, sizeof expected);
    guarded_free(pair.memory);
}

static void takes_every_count_between_guard_pages(void **state)
{
    struct pair fresh = pair_new(state), kept = pair_new(state);
    struct guarded data = guarded_new(EVERY_COUNT_TO * GHASH_BLOCK_BYTES);
    random_bytes(data.start, (size_t)(data.end - data.start));
    set_random_key(&kept);
    for (size_t blocks = 1; blocks <= EVERY_COUNT_TO; blocks++) {
        for (enum block_order order = GHASH_ORDER; order <= POLYVAL_ORDER; order++) {
            fresh.order = kept.order = order;
            set_random_key(&fresh);
            absorb_and_compare(&fresh, data.end - blocks * GHASH_BLOCK_BYTES, blocks);
            absorb_and_compare(&kept, data.start, blocks);
        }
    }
    guarded_free(data);
    guarded_free(fresh.memory);
    guarded_free(kept.memory);
}

/* Short and long calls in any order, unaligned, with the state moved between them. */
static void takes_random_splits_and_copied_states(void **state)
{
    static uint8_t data[LONGEST * GHASH_BLOCK_BYTES + CACHE_LINE];
    struct pair pair = pair_new(state);
    size_t state_bytes = pair.ops->key_state_bytes;
    uint8_t *spare = pair.memory.start;
    random_bytes(data, sizeof data);
    for (int call = 0; call < 200; call++) {
        if (call % 5 == 0)
            set_random_key(&pair);
        pair.order = random_below(2) ? GHASH_ORDER : POLYVAL_ORDER;
        size_t blocks = 1 + random_below(LONGEST >> random_below(10));
        absorb_and_compare(&pair, data + random_below(CACHE_LINE), blocks);

        uint8_t *old = pair.state;
        pair.state = memcpy(spare, old, state_bytes);
        spare = memset(old, 0xa5, state_bytes);
    }
    guarded_free(pair.memory);
}

/* Full and empty combs give an integer multiply its longest carries. */
static void fill_with_combs(uint8_t *bytes, size_t len)
{
    for (size_t at = 0; at < len; at += 8) {
        uint64_t nibble = random_below(2) ? 15 : random_below(16);
        store_le64(bytes + at, nibble * 0x1111111111111111);
    }
}

static void takes_dense_operands(void **state)
{
    uint8_t data[EVERY_COUNT_TO * GHASH_BLOCK_BYTES];
    struct pair pair = pair_new(state);
    for (int round = 0; round < 3000; round++) {
        size_t blocks = round % 100 == 0 ? EVERY_COUNT_TO : 1;
        fill_with_combs(data, blocks * GHASH_BLOCK_BYTES);
        fill_with_combs(pair.h, sizeof pair.h);
        /* Kernels shift the key by a bit, and reduce it: undo what that does to the pattern. */
        if (round % 2)
            pair.h[0] ^= 0x61;
        memset(pair.hash, 0, sizeof pair.hash);
        pair.ops->set_key(pair.state, pair.h);
        absorb_and_compare(&pair, data, blocks);
    }
    guarded_free(pair.memory);
}

static void takes_every_pair_of_single_bits(void **state)
{
    struct pair pair = pair_new(state);
    for (int i = 0; i < 128; i++) {
        memset(pair.h, 0, sizeof pair.h);
        pair.h[i / 8] = (uint8_t)(1 << i % 8);
        pair.ops->set_key(pair.state, pair.h);
        for (int j = 0; j < 128; j++) {
            uint8_t data[GHASH_BLOCK_BYTES] = {0};
            data[j / 8] = (uint8_t)(1 << j % 8);
            memset(pair.hash, 0, sizeof pair.hash);
            absorb_and_compare(&pair, data, 1);
        }
    }
    guarded_free(pair.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_its_self_test),
        cmocka_unit_test(gives_the_published_answer),
        cmocka_unit_test(takes_every_count_between_guard_pages),
        cmocka_unit_test(takes_random_splits_and_copied_states),
        cmocka_unit_test(takes_dense_operands),
        cmocka_unit_test(takes_every_pair_of_single_bits),
    };
    return run_on_each_kernel(&ghash_family, tests, COUNT_OF(tests)) != 0;
}
