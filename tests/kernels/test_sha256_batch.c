#include "reference/sha.h"
#include "sha/sha256_batch.h"
#include "support/support.h"

enum { MOST = 2 * SHA256_BATCH_MAX_LANES + 3, LONGEST = 4096 };

static struct guarded in, out;

static void assert_digests_of(const uint8_t *digests, const uint8_t *messages, size_t len, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        uint8_t expected[SHA256_BYTES];
        reference_sha(SHA256_BYTES, messages + i * len, len, expected);
        assert_memory_equal(digests + i * SHA256_BYTES, expected, SHA256_BYTES);
    }
}

/* Against the guard pages at either end, which also gives every alignment. */
static void check(void **state, size_t len, size_t n)
{
    for (int at_end = 0; at_end < 2; at_end++) {
        uint8_t *messages = at_end ? in.end - n * len : in.start;
        uint8_t *digests = at_end ? out.end - n * SHA256_BYTES : out.start;
        random_bytes(messages, n * len);
        sha256_batch(ops_under_test(state), messages, len, n, digests);
        assert_digests_of(digests, messages, len, n);
    }
}

static void gives_the_known_answers(void **state)
{
    assert_true(
        sha256_batch_family.gives_known_answers(ops_under_test(state), &(struct scratch){0}));
}

static void hashes_every_count(void **state)
{
    static const size_t lengths[] = {0, 1, 32, 55, 56, 64, 100, 200};
    for (size_t n = 0; n <= MOST; n++)
        for (size_t i = 0; i < COUNT_OF(lengths); i++)
            check(state, lengths[i], n);
}

static void hashes_every_length(void **state)
{
    for (size_t len = 0; len <= 3 * SHA_BLOCK_BYTES; len++)
        check(state, len, SHA256_BATCH_MAX_LANES + random_below(SHA256_BATCH_MAX_LANES));
    check(state, LONGEST, MOST);
}

static void hashes_empty_messages_at_null(void **state)
{
    sha256_batch(ops_under_test(state), NULL, 0, MOST, out.start);
    assert_digests_of(out.start, in.start, 0, MOST);
}

static void hashes_in_place(void **state)
{
    static const size_t lengths[] = {32, 33, 64, 130};
    uint8_t messages[MOST * 130];
    random_bytes(messages, sizeof messages);
    for (size_t n = 0; n <= MOST; n++) {
        for (size_t i = 0; i < COUNT_OF(lengths); i++) {
            memcpy(in.start, messages, sizeof messages);
            sha256_batch(ops_under_test(state), in.start, lengths[i], n, in.start);
            assert_digests_of(in.start, messages, lengths[i], n);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_known_answers), cmocka_unit_test(hashes_every_count),
        cmocka_unit_test(hashes_every_length),     cmocka_unit_test(hashes_empty_messages_at_null),
        cmocka_unit_test(hashes_in_place),
    };
    in = guarded_new(MOST * LONGEST);
    out = guarded_new(MOST * SHA256_BYTES);
    return run_on_each_kernel(&sha256_batch_family, tests, COUNT_OF(tests)) != 0;
}
