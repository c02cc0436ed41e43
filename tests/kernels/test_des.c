/* Triple-DES: every kernel against the standard, and every circuit on all 64 inputs. */
#define VEC_BYTES 8

#include "block/des/des.h"
#include "kernels/block_checks.h"
#include "reference/des.h"
#include "vec/vec.h"

#define THRICE(key) key key key

static const struct published_answer published[] = {
    /* SP 800-67, revision 1, appendix B. */
    {ECB_ENCRYPT, "0123456789abcdef23456789abcdef01456789abcdef0123", "",
     "54686520717566636b2062726f776e20666f78206a756d70",
     "a826fd8ce53b855fcce21c8112256fe668d5c05dd9b6b900"},
    /* SP 800-20, appendix A: the first rows for a variable plaintext and for a variable key. */
    {ECB_ENCRYPT, THRICE("0101010101010101"), "", "8000000000000000", "95f8a5e5dd31d900"},
    {ECB_ENCRYPT, THRICE("8001010101010101"), "", "0000000000000000", "95a8d72813daa94d"},
    /* Its substitution table test. */
    {ECB_ENCRYPT, THRICE("7ca110454a1a6e57"), "", "01a1d6d039776742", "690f5b0d9a26939b"},
    {ECB_ENCRYPT, THRICE("0131d9619dc1376e"), "", "5cd54ca83def57da", "7a389d10354bd271"},
    {ECB_ENCRYPT, THRICE("07a1133e4a0b2686"), "", "0248d43806f67172", "868ebb51cab4599a"},
    {ECB_ENCRYPT, THRICE("3849674c2602319e"), "", "51454b582ddf440a", "7178876e01f19b2a"},
    {ECB_ENCRYPT, THRICE("04b915ba43feb5b6"), "", "42fd443059577fa2", "af37fb421f8c4095"},
    {ECB_ENCRYPT, THRICE("0113b970fd34f2ce"), "", "059b5e0851cf143a", "86a560f10ec6d85b"},
    {ECB_ENCRYPT, THRICE("0170f175468fb5e6"), "", "0756d8e0774761d2", "0cd3da020021dc09"},
    {ECB_ENCRYPT, THRICE("43297fad38e373fe"), "", "762514b829bf486a", "ea676b2cb7db2b7a"},
    {ECB_ENCRYPT, THRICE("07a7137045da2a16"), "", "3bdd119049372802", "dfd64a815caf1a0f"},
    {ECB_ENCRYPT, THRICE("04689104c2fd3b2f"), "", "26955f6835af609a", "5c513c9c4886c088"},
    {ECB_ENCRYPT, THRICE("37d06bb516cb7546"), "", "164d5e404f275232", "0a2aeeae3ff4ab77"},
    {ECB_ENCRYPT, THRICE("1f08260d1ac2465e"), "", "6b056e18759f5cca", "ef1bf03e5dfa575a"},
    {ECB_ENCRYPT, THRICE("584023641aba6176"), "", "004bd6ef09176062", "88bf0db6d70dee56"},
    {ECB_ENCRYPT, THRICE("025816164629b007"), "", "480d39006ee762f2", "a1f9915541020b56"},
    {ECB_ENCRYPT, THRICE("49793ebc79b3258f"), "", "437540c8698f3cfa", "6fbf1cafcffd0556"},
    {ECB_ENCRYPT, THRICE("4fb05e1515ab73a7"), "", "072d43a077075292", "2f22e49bab7ca1ac"},
    {ECB_ENCRYPT, THRICE("49e95d6d4ca229bf"), "", "02fe55778117f12a", "5a6b612cc26cce4a"},
    {ECB_ENCRYPT, THRICE("018310dc409b26d6"), "", "1d9d5c5018f728c2", "5f4c038ed12b2e41"},
    {ECB_ENCRYPT, THRICE("1c587f1c13924fef"), "", "305532286d6f295a", "63fac0d034d9f793"},
};

/* The circuits run on any CPU, with all 64 indices in the bits of a word. */
struct round {
    vec *outputs;
};

static vec vec_ternary(vec a, vec b, vec c, unsigned table)
{
    vec result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

static vec sbox_input(struct round round, size_t bit)
{
    (void)round;
    return ~(UINT64_MAX / ((UINT64_C(1) << (32 >> bit % 6)) + 1));
}

static void sbox_output(struct round round, size_t bit, vec value)
{
    round.outputs[bit] ^= value;
}

#include "block/des/sboxes_selects.h"
#include "block/des/sboxes_three_inputs.h"
#include "block/des/sboxes_two_inputs.h"

static void circuits_match_the_sboxes(void **state)
{
    (void)state;
    vec expected[32] = {0}, outputs[3][32] = {0};
    for (unsigned bit = 0; bit < 32; bit++)
        for (unsigned index = 0; index < 64; index++)
            expected[bit] |= (vec)(reference_des_sbox(bit / 4, index) >> (3 - bit % 4) & 1)
                             << index;

    sboxes_of_two_inputs((struct round){outputs[0]});
    sboxes_of_selects((struct round){outputs[1]});
    sboxes_of_three_inputs((struct round){outputs[2]});
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        assert_memory_equal(outputs[i], expected, sizeof expected);
}

/* One block alone and a batch of them take different keys from the state, and different S-boxes. */
static void check_block(const struct block_ops *ops, const uint8_t key[24], const uint8_t in[8],
                        const uint8_t expected[8])
{
    enum { BATCHED = 32 };
    _Alignas(CACHE_LINE) uint8_t key_state[MAX_KEY_STATE_BYTES];
    uint8_t data[1 + BATCHED][8];
    for (size_t i = 0; i < COUNT_OF(data); i++)
        memcpy(data[i], in, 8);
    ops->set_key(key_state, key, 24, FORWARD);
    ops->encrypt(key_state, data[0], data[0], 1);
    ops->encrypt(key_state, (uint8_t *)(data + 1), (uint8_t *)(data + 1), BATCHED);
    for (size_t i = 0; i < COUNT_OF(data); i++)
        assert_memory_equal(data[i], expected, 8);
}

static void each_key_bit_counts_unless_it_is_for_parity(void **state)
{
    uint8_t key[24], in[8], unchanged[8], expected[8];
    random_bytes(key, sizeof key);
    random_bytes(in, sizeof in);
    reference_des_encrypt(key, sizeof key, in, unchanged);
    for (unsigned bit = 0; bit < 8 * sizeof key; bit++) {
        key[bit / 8] ^= (uint8_t)(1 << bit % 8);
        reference_des_encrypt(key, sizeof key, in, expected);
        assert_int_equal(memcmp(expected, unchanged, 8) == 0, bit % 8 == 0);
        check_block(ops_under_test(state), key, in, expected);
        key[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

/* Under the zero key, a right half of four equal bytes gives each box any six of a byte's bits. */
static void every_index_reaches_every_box(void **state)
{
    const uint8_t key[24] = {0};
    for (unsigned right = 0; right < 256; right++) {
        /* IP takes each byte of the right half from one odd bit of all eight bytes. */
        uint8_t in[8], expected[8];
        for (unsigned i = 0; i < 8; i++)
            in[i] = right >> i & 1 ? 0xaa : 0;
        reference_des_encrypt(key, sizeof key, in, expected);
        check_block(ops_under_test(state), key, in, expected);
    }
}

int main(void)
{
    static const struct block_cipher_checks checks = {
        .family = &des_family,
        .encrypt = reference_des_encrypt,
        .decrypt = reference_des_decrypt,
        .key_lens = {16, 24},
        .published = published,
        .published_count = COUNT_OF(published),
    };
    const struct CMUnitTest circuits[] = {cmocka_unit_test(circuits_match_the_sboxes)};
    const struct CMUnitTest kernels[] = {
        cmocka_unit_test(each_key_bit_counts_unless_it_is_for_parity),
        cmocka_unit_test(every_index_reaches_every_box),
    };
    int failures = cmocka_run_group_tests(circuits, NULL, NULL);
    failures += run_on_each_kernel(&des_family, kernels, COUNT_OF(kernels));
    return failures + check_block_cipher(&checks) != 0;
}
