/* libtranche, with batch kernels that only count the inputs that reach them. */
#include "pick.h"
#include "shorthash/batch.h"
#include "support/support.h"
#include "tranche.h"
#include "trivium/sliced.h"

enum { GROUP = 16, DIGEST = SHORTHASH_DIGEST_BYTES, LANES = 128 };

static uint8_t in[2 * LANES * TRIVIUM_KEY_BYTES], out[2 * GROUP * DIGEST];
static size_t counted;

static void count_inputs(enum shorthash hash, const uint8_t *inputs, const uint8_t *addends,
                         uint8_t *digests, size_t count)
{
    (void)hash, (void)inputs, (void)addends;
    memset(digests, 0, count * DIGEST);
    counted += count;
}

static void count_hybrids(enum shorthash hash, const uint8_t *inputs, uint8_t *digests,
                          size_t count)
{
    count_inputs(hash, inputs, NULL, digests, count);
}

static void count_streams(uint8_t *streams, size_t len, const struct trivium_batch *batch)
{
    memset(streams, 0, batch->n * len);
    counted += batch->n;
}

static size_t batched_by(tranche_status call)
{
    size_t count = counted;
    counted = 0;
    assert_int_equal(call, TRANCHE_OK);
    return count;
}

static tranche_status one_block_md_batch(uint8_t *digests, const uint8_t *messages, size_t n)
{
    return tranche_areion_md_batch(digests, messages, 5, n);
}

static void a_few_inputs_go_one_at_a_time(void **state)
{
    (void)state;
    static const struct shorthash_batch_ops counting = {
        .aes = count_inputs, .hybrids = count_hybrids, .group = GROUP, .fewest = {9, 7, 12, 3}};
    static const struct kernel kernel = {"counting", 0, &counting};
    static const struct {
        tranche_status (*batch)(uint8_t *, const uint8_t *, size_t);
        size_t fewest;
    } calls[] = {
        {tranche_areion256_dm_batch, 9},        {tranche_simpira256_dm_batch, 9},
        {tranche_areion512_dm_batch, 7},        {tranche_7areion_20sha256_batch, 12},
        {tranche_10simpira_30sha256_batch, 12}, {one_block_md_batch, 3},
    };
    shorthash_batch_pick.kernel = &kernel;
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        for (size_t whole = 0; whole <= GROUP; whole += GROUP) {
            size_t n = whole + calls[i].fewest;
            assert_int_equal(batched_by(calls[i].batch(out, in, n - 1)), whole);
            assert_int_equal(batched_by(calls[i].batch(out, in, n)), n);
        }
    }
}

static void a_few_standard_streams_go_one_at_a_time(void **state)
{
    (void)state;
    static const struct trivium_sliced_ops counting = {.lanes = LANES, .keystreams = count_streams};
    static const struct kernel kernel = {"counting", 0, &counting};
    trivium_pick.kernel = &kernel;
    for (size_t whole = 0; whole <= LANES; whole += LANES) {
        size_t n = whole + 25;
        assert_int_equal(batched_by(tranche_trivium_batch(out, 3, in, in, n - 1, 1152)), whole);
        assert_int_equal(batched_by(tranche_trivium_batch(out, 3, in, in, n, 1152)), n);
    }
    assert_int_equal(batched_by(tranche_trivium_batch(out, 3, in, in, 1, 1151)), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_inputs_go_one_at_a_time),
        cmocka_unit_test(a_few_standard_streams_go_one_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
