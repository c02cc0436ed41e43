/* The S-boxes of Camellia, ARIA and SM4, on all 256 inputs: each circuit, and each kernel. */
#define VEC_BYTES 8
#define SBOX_BY_CIRCUIT

#include "block/aria/aria.h"
#include "block/camellia/camellia.h"
#include "block/sbox/sbox.h"
#include "block/sm4/sm4.h"
#include "kernels/block_checks.h"
#include "reference/aria.h"
#include "reference/camellia.h"
#include "reference/sm4.h"

/* Tries the byte in each place of two words. */
static uint8_t by_circuit(const struct sbox *box, unsigned x)
{
    uint64_t words[] = {in_every_byte((uint8_t)x), in_every_byte((uint8_t)x)};
    sbox_words(words, 2, box);
    assert_int_equal(words[0], in_every_byte((uint8_t)words[0]));
    assert_int_equal(words[1], words[0]);
    return (uint8_t)words[0];
}

static void circuits_match_the_standards(void **state)
{
    (void)state;
    for (unsigned x = 0; x < 256; x++) {
        assert_int_equal(by_circuit(&camellia_s1, x ^ 0xc5) ^ 0x6e, reference_camellia_sbox(1, x));
        assert_int_equal(by_circuit(&camellia_s2, x ^ 0xc5) ^ 0xdc, reference_camellia_sbox(2, x));
        assert_int_equal(by_circuit(&camellia_s3, x ^ 0xc5) ^ 0x37, reference_camellia_sbox(3, x));
        assert_int_equal(by_circuit(&camellia_s4, x ^ 0xe2) ^ 0x6e, reference_camellia_sbox(4, x));
        assert_int_equal(by_circuit(&aria_s1, x) ^ 0x63, reference_aria_sbox(1, x));
        assert_int_equal(by_circuit(&aria_s2, x) ^ 0xe2, reference_aria_sbox(2, x));
        assert_int_equal(by_circuit(&aria_x1, x ^ 0x63), reference_aria_sbox(3, x));
        assert_int_equal(by_circuit(&aria_x2, x ^ 0xe2), reference_aria_sbox(4, x));
        assert_int_equal(by_circuit(&sm4_s, x ^ 0x75) ^ 0xd3, reference_sm4_sbox(x));
    }
}

static unsigned multiply_in_aes_field(unsigned a, unsigned b)
{
    unsigned product = 0;
    for (; b > 0; b >>= 1, a = a << 1 ^ (a & 0x80 ? 0x11b : 0))
        product ^= b & 1 ? a : 0;
    return product;
}

static void the_bare_circuit_inverts(void **state)
{
    (void)state;
    assert_int_equal(by_circuit(&inversion, 0), 0);
    for (unsigned x = 1; x < 256; x++)
        assert_int_equal(multiply_in_aes_field(x, by_circuit(&inversion, x)), 1);
}

static reference_cipher *reference;

/*
 * A block of sixteen equal bytes gives each S-box of the first round that byte plus a constant. So
 * the 256 such blocks give each every input, whether they go one by one or in batches.
 */
static void every_input_reaches_every_box(void **state)
{
    static _Alignas(CACHE_LINE) uint8_t keys[MAX_KEY_STATE_BYTES];
    static uint8_t in[256][LANE_BYTES], expected[256][LANE_BYTES], out[256][LANE_BYTES];
    const struct block_ops *ops = ops_under_test(state);
    uint8_t key[16];
    random_bytes(key, sizeof key);
    ops->set_key(keys, key, sizeof key, FORWARD);
    for (int x = 0; x < 256; x++)
        reference(key, sizeof key, memset(in[x], x, LANE_BYTES), expected[x]);

    for (size_t blocks = 1; blocks <= 256; blocks *= 2) {
        memset(out, 0, sizeof out);
        for (size_t x = 0; x < 256; x += blocks)
            ops->encrypt(keys, (uint8_t *)in + x * LANE_BYTES, (uint8_t *)out + x * LANE_BYTES,
                         blocks);
        assert_memory_equal(out, expected, sizeof out);
    }
}

static int check_family(const struct kernel_family *family, reference_cipher *encrypt)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_input_reaches_every_box)};
    reference = encrypt;
    return run_on_each_kernel(family, tests, COUNT_OF(tests));
}

int main(void)
{
    const struct CMUnitTest circuits[] = {
        cmocka_unit_test(circuits_match_the_standards),
        cmocka_unit_test(the_bare_circuit_inverts),
    };
    int failures = cmocka_run_group_tests(circuits, NULL, NULL);
    failures += check_family(&aria_family, reference_aria_encrypt);
    failures += check_family(&camellia_family, reference_camellia_encrypt);
    failures += check_family(&sm4_family, reference_sm4_encrypt);
    return failures != 0;
}
