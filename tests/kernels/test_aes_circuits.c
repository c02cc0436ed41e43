/* The circuits and tables that programs made, on all 256 inputs. */
#define VEC_BYTES 8

#include "block/aes/sliced_round.h"
#include "reference/aes.h"
#include "support/support.h"

static vec vec_ternary(vec a, vec b, vec c, unsigned table)
{
    vec result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

typedef void circuit(vec x[8]);

#define BOTH_DIRECTIONS(forward, inverse) \
    static void forward(vec x[8])         \
    {                                     \
        struct sbox_wires kept;           \
        sbox_begin(x, &kept);             \
        sbox_end(x, &kept);               \
    }                                     \
    static void inverse(vec x[8])         \
    {                                     \
        struct inverse_sbox_wires kept;   \
        inverse_sbox_begin(x, &kept);     \
        inverse_sbox_end(x, &kept);       \
    }

BOTH_DIRECTIONS(scalar_forward, scalar_inverse)

/* The vector circuits, under other names, so that they are checked on any CPU. */
#define sbox_wires NAMED(wires)
#define sbox_begin NAMED(begin)
#define sbox_end NAMED(end)
#define inverse_sbox_wires NAMED(inverse_wires)
#define inverse_sbox_begin NAMED(inverse_begin)
#define inverse_sbox_end NAMED(inverse_end)

#define NAMED(part) binary_##part
#include "block/aes/sbox_two_inputs.h"
BOTH_DIRECTIONS(binary_forward, binary_inverse)
#undef NAMED

#define NAMED(part) ternary_##part
#include "block/aes/sbox_three_inputs.h"
BOTH_DIRECTIONS(ternary_forward, ternary_inverse)

static void check_circuits(circuit *forward, circuit *inverse)
{
    for (unsigned in = 0; in < 256; in++) {
        unsigned out = reference_aes_sbox((uint8_t)in) ^ SBOX_CONSTANT;
        vec x[8], y[8];
        for (unsigned i = 0; i < 8; i++) {
            x[i] = in >> i & 1;
            y[i] = out >> i & 1;
        }
        forward(x);
        inverse(y);
        for (unsigned i = 0; i < 8; i++) {
            assert_int_equal(x[i], out >> i & 1);
            assert_int_equal(y[i], in >> i & 1);
        }
    }
}

static void circuits_match_the_sbox(void **state)
{
    (void)state;
    check_circuits(scalar_forward, scalar_inverse);
    check_circuits(binary_forward, binary_inverse);
    check_circuits(ternary_forward, ternary_inverse);
}

static void a_lone_round_matches_the_reference(void **state)
{
    (void)state;
    for (unsigned start = 0; start < 256; start++) {
        uint8_t data[SLICED_BYTES], expected[SLICED_BYTES], key[AES_BLOCK_BYTES];
        for (unsigned i = 0; i < SLICED_BYTES; i++)
            data[i] = expected[i] = (uint8_t)(start + 37 * i);
        random_bytes(key, sizeof key);
        for (uint8_t *x = expected; x < expected + SLICED_BYTES; x += AES_BLOCK_BYTES) {
            reference_aes_sub_bytes(x);
            reference_aes_shift_rows(x);
            reference_aes_mix_columns(x);
            xor_bytes(x, x, key, AES_BLOCK_BYTES);
        }
        struct slices x = slices_mix_columns(slices_sub_bytes_shift_rows(slices_load(data)));
        slices_store(data, slices_xor(x, slices_constant(block_load(key))));
        assert_memory_equal(data, expected, sizeof data);
    }
}

/* Both circuits are linear, so the 32 bits of a column stand for every input. */
static void mixing_by_rows_matches_the_reference(void **state)
{
    (void)state;
    const struct slices no_key[4] = {0};
    for (unsigned bit = 0; bit < 32; bit++) {
        uint8_t before[AES_BLOCK_BYTES] = {0}, after[AES_BLOCK_BYTES];
        before[bit / 8] = (uint8_t)(1 << bit % 8);
        memcpy(after, before, sizeof after);
        reference_aes_mix_columns(after);

        struct slices x[4], unmixed[4], mixed[4];
        for (size_t row = 0; row < 4; row++) {
            x[row] = unmixed[row] = slices_splat(before[row]);
            mixed[row] = slices_splat(after[row]);
        }
        mix_rows(x, no_key);
        assert_memory_equal(x, mixed, sizeof x);
        unmix_rows(x, no_key);
        assert_memory_equal(x, unmixed, sizeof x);
    }
}

static void check_lone_block(const struct block_ops *aes, const uint8_t *key, const uint8_t *in)
{
    _Alignas(CACHE_LINE) uint8_t key_state[MAX_KEY_STATE_BYTES];
    uint8_t out[AES_BLOCK_BYTES], expected[AES_BLOCK_BYTES];
    aes->set_key(key_state, key, 16, FORWARD);
    aes->encrypt(key_state, in, out, 1);
    reference_aes_encrypt(key, 16, in, expected);
    assert_memory_equal(out, expected, sizeof out);
}

/* A lone block takes the byte-shuffle tables, where a kernel has them. */
static void every_byte_passes_the_schedule_and_the_outer_rounds(void **state)
{
    uint8_t fixed_key[16], same_bytes[16], in[AES_BLOCK_BYTES];
    random_bytes(fixed_key, sizeof fixed_key);
    for (int byte = 0; byte < 256; byte++) {
        memset(same_bytes, byte, sizeof same_bytes);
        reference_aes_decrypt(fixed_key, 16, same_bytes, in);
        check_lone_block(ops_under_test(state), same_bytes, in);
        check_lone_block(ops_under_test(state), fixed_key, same_bytes);
        check_lone_block(ops_under_test(state), fixed_key, in);
    }
}

int main(void)
{
    const struct CMUnitTest circuits[] = {
        cmocka_unit_test(circuits_match_the_sbox),
        cmocka_unit_test(a_lone_round_matches_the_reference),
        cmocka_unit_test(mixing_by_rows_matches_the_reference),
    };
    const struct CMUnitTest tables[] = {
        cmocka_unit_test(every_byte_passes_the_schedule_and_the_outer_rounds),
    };
    int failures = cmocka_run_group_tests(circuits, NULL, NULL);
    return failures + run_on_each_kernel(&aes_family, tables, COUNT_OF(tables)) != 0;
}
