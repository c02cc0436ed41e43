/* Every one-stream Trivium kernel, against known answers and the bit-by-bit reference. */
#include "kernels/estream.h"
#include "reference/trivium.h"
#include "support/support.h"
#include "trivium/trivium.h"

enum { LONGEST = 420 }; /* Past two turns of the widest loop. */

/* A stream under a random key and IV, with a random plaintext and what it must encrypt to. */
struct sample {
    struct trivium stream;
    uint8_t plain[LONGEST], cipher[LONGEST];
};

static struct sample random_sample(void **state)
{
    struct sample sample;
    uint8_t key[TRIVIUM_KEY_BYTES], iv[TRIVIUM_IV_BYTES];
    size_t iv_len = (size_t[]){4, 8, 10}[random_below(3)];
    random_bytes(key, sizeof key);
    random_bytes(iv, sizeof iv);
    random_bytes(sample.plain, LONGEST);
    reference_trivium(sample.cipher, LONGEST, key, iv, iv_len, TRIVIUM_ROUNDS);
    xor_bytes(sample.cipher, sample.cipher, sample.plain, LONGEST);
    assert_true(trivium_init(&sample.stream, ops_under_test(state), key, iv, iv_len));
    return sample;
}

static void passes_its_self_test(void **state)
{
    assert_true(trivium_family.gives_known_answers(ops_under_test(state), &(struct scratch){0}));
}

/* eSTREAM's set 6, vector 0. */
static void gives_the_published_keystream(void **state)
{
    uint8_t key[10], iv[10], expected[16], text[16] = {0}, reference[16];
    from_hex(key, sizeof key, "0053a6f94c9ff24598eb");
    from_hex(iv, sizeof iv, "0d74db42a91077de45ac");
    from_hex(expected, sizeof expected, "f4cd954a717f26a7d6930830c4e7cf08");
    struct trivium stream;
    assert_true(trivium_init(&stream, ops_under_test(state), key, iv, sizeof iv));
    assert_true(trivium_update(&stream, text, text, sizeof text));
    assert_memory_equal(text, expected, sizeof expected);
    reference_trivium(reference, sizeof reference, key, iv, sizeof iv, TRIVIUM_ROUNDS);
    assert_memory_equal(reference, expected, sizeof expected);
}

static void stays_in_bounds_at_every_length(void **state)
{
    struct guarded in = guarded_new(LONGEST), out = guarded_new(LONGEST);
    for (size_t len = 0; len <= LONGEST; len++) {
        struct sample sample = random_sample(state);
        struct trivium copy = sample.stream;
        assert_true(trivium_update(&copy, out.start, memcpy(in.start, sample.plain, len), len));
        assert_memory_equal(out.start, sample.cipher, len);
        memcpy(in.end - len, sample.plain, len);
        assert_true(trivium_update(&sample.stream, out.end - len, in.end - len, len));
        assert_memory_equal(out.end - len, sample.cipher, len);
    }
    guarded_free(in);
    guarded_free(out);
}

static void takes_any_split_in_place_or_overlapping(void **state)
{
    for (size_t trial = 0; trial < 500; trial++) {
        struct sample sample = random_sample(state);
        uint8_t text[LONGEST + 50], *in = text + trial % 50;
        memcpy(in, sample.plain, LONGEST);
        for (size_t at = 0, len; at < LONGEST; at += len) {
            len = min_size(LONGEST - at, random_below(random_below(2) ? 12 : 250));
            assert_true(trivium_update(&sample.stream, text + at, in + at, len));
        }
        assert_memory_equal(text, sample.cipher, LONGEST);
    }
}

static void refuses_other_iv_lengths(void **state)
{
    uint8_t bytes[32] = {0};
    struct trivium stream;
    for (size_t len = 0; len <= sizeof bytes; len++)
        assert_int_equal(trivium_init(&stream, ops_under_test(state), bytes, bytes, len),
                         len == 4 || len == 8 || len == 10);
}

static void stops_at_the_keystream_limit(void **state)
{
    struct sample sample = random_sample(state);
    sample.stream.state.position = (UINT64_C(1) << 61) - 16;
    assert_false(trivium_update(&sample.stream, sample.plain, sample.plain, 17));
    assert_false(trivium_update(&sample.stream, sample.plain, sample.plain, SIZE_MAX));
    assert_true(trivium_update(&sample.stream, sample.plain, sample.plain, 16));
    assert_memory_equal(sample.plain, sample.cipher, 16);
    assert_false(trivium_update(&sample.stream, sample.plain, sample.plain, 1));
    assert_true(trivium_update(&sample.stream, NULL, NULL, 0));
}

static void make_keystream(const void *ops, uint8_t *out, size_t len, const uint8_t *key,
                           const uint8_t *iv, size_t iv_len)
{
    struct trivium stream;
    assert_true(trivium_init(&stream, ops, key, iv, iv_len));
    assert_true(trivium_update(&stream, out, memset(out, 0, len), len));
}

static void passes_the_estream_vectors(void **state)
{
    check_estream_vectors(make_keystream, ops_under_test(state));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_its_self_test),
        cmocka_unit_test(gives_the_published_keystream),
        cmocka_unit_test(stays_in_bounds_at_every_length),
        cmocka_unit_test(takes_any_split_in_place_or_overlapping),
        cmocka_unit_test(refuses_other_iv_lengths),
        cmocka_unit_test(stops_at_the_keystream_limit),
        cmocka_unit_test(passes_the_estream_vectors),
    };
    return run_on_each_kernel(&trivium_family, tests, COUNT_OF(tests));
}
