/* XTS on every AES kernel, against IEEE 1619's answers and a literal transcription. */
#include "block/aes/aes.h"
#include "modes/xts.h"
#include "reference/aes.h"
#include "support/support.h"

enum { SIZE = XTS_BLOCK_BYTES, LONGEST = 140 * SIZE };

struct example {
    enum bit_order order;
    size_t keys_len;
    uint8_t keys[64], iv[SIZE], plaintext[LONGEST];
    uint8_t tweaks[LONGEST / SIZE + 1][SIZE], whole[LONGEST]; /* `whole` has no stealing. */
};

static void multiply_by_x(uint8_t *to, const uint8_t *from, enum bit_order order)
{
    uint8_t carry = 0;
    for (size_t i = 0; i < SIZE; i++) {
        to[i] = (uint8_t)(order == XTS_IEEE ? from[i] << 1 | carry : from[i] >> 1 | carry << 7);
        carry = order == XTS_IEEE ? from[i] >> 7 : from[i] & 1;
    }
    if (carry)
        to[0] ^= order == XTS_IEEE ? 0x87 : 0xe1;
}

static void encrypt_block(const struct example *e, size_t number, const uint8_t *in, uint8_t *out)
{
    uint8_t masked[SIZE];
    xor_bytes(masked, in, e->tweaks[number], SIZE);
    reference_aes_encrypt(e->keys, e->keys_len / 2, masked, out);
    xor_bytes(out, out, e->tweaks[number], SIZE);
}

static void make_example(struct example *e, enum bit_order order, size_t keys_len)
{
    random_bytes(e, sizeof *e);
    e->order = order;
    e->keys_len = keys_len;
    reference_aes_encrypt(e->keys + keys_len / 2, keys_len / 2, e->iv, e->tweaks[0]);
    for (size_t i = 0; i < LONGEST / SIZE; i++) {
        encrypt_block(e, i, e->plaintext + i * SIZE, e->whole + i * SIZE);
        multiply_by_x(e->tweaks[i + 1], e->tweaks[i], order);
    }
}

/* IEEE 1619, section 5.3.2. */
static void reference_ciphertext(const struct example *e, uint8_t *out, size_t len)
{
    const size_t tail = len % SIZE, end = len - tail;
    memcpy(out, e->whole, end);
    if (tail == 0)
        return;
    uint8_t last[SIZE];
    memcpy(last, out + end - SIZE, SIZE);
    memcpy(out + end, last, tail);
    memcpy(last, e->plaintext + end, tail);
    encrypt_block(e, end / SIZE, last, out + end - SIZE);
}

/* It ends at a guard page. */
static struct xts *xts_in(struct guarded *memory, void **state, enum bit_order order)
{
    const struct block_ops *ops = ops_under_test(state);
    *memory = guarded_new(xts_size(ops));
    struct xts *xts = (struct xts *)(memory->end - xts_size(ops));
    xts_init(xts, ops, order);
    return xts;
}

static void gives_the_published_answers(void **state)
{
    /* IEEE 1619-2007, annex B: vectors 2, 3, 15 and 18, and the first two blocks of 10. */
    static const char *const answers[][4] = {
        {"1111111111111111111111111111111122222222222222222222222222222222", "3333333333",
         "4444444444444444444444444444444444444444444444444444444444444444",
         "c454185e6a16936e39334038acef838bfb186fff7480adc4289382ecd6d394f0"},
        {"fffefdfcfbfaf9f8f7f6f5f4f3f2f1f022222222222222222222222222222222", "3333333333",
         "4444444444444444444444444444444444444444444444444444444444444444",
         "af85336b597afc1a900b2eb21ec949d292df4c047e0b21532186a5971a227a89"},
        {"fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0bfbebdbcbbbab9b8b7b6b5b4b3b2b1b0", "9a78563412",
         "000102030405060708090a0b0c0d0e0f10", "6c1625db4671522d3d7599601de7ca09ed"},
        {"fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0bfbebdbcbbbab9b8b7b6b5b4b3b2b1b0", "9a78563412",
         "000102030405060708090a0b0c0d0e0f10111213", "9d84c813f719aa2c7be3f66171c7c5c2edbf9dac"},
        {"2718281828459045235360287471352662497757247093699959574966967627"
         "3141592653589793238462643383279502884197169399375105820974944592",
         "ff", "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
         "1c3b3a102f770386e4836c99e370cf9bea00803f5e482357a4ae12d414a3e63b"},
    };
    struct guarded memory;
    struct xts *xts = xts_in(&memory, state, XTS_IEEE);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        uint8_t keys[64], iv[SIZE] = {0}, texts[2][32], out[32];
        const size_t keys_len = from_hex(keys, sizeof keys, answers[i][0]);
        from_hex(iv, sizeof iv, answers[i][1]);
        from_hex(texts[0], sizeof out, answers[i][2]);
        const size_t len = from_hex(texts[1], sizeof out, answers[i][3]);
        for (size_t decrypting = 0; decrypting <= 1; decrypting++) {
            xts_set_keys(xts, keys, keys_len, decrypting ? INVERSE : FORWARD);
            xts_crypt(xts, iv, texts[decrypting], out, len);
            assert_memory_equal(out, texts[!decrypting], len);
        }
    }
    guarded_free(memory);
}

static void check_lengths(struct xts *xts, const struct example *e, enum direction direction)
{
    struct guarded a = guarded_new(2 * LONGEST), b = guarded_new(LONGEST);
    xts_set_keys(xts, e->keys, e->keys_len, direction);
    for (size_t len = SIZE; len <= LONGEST;) {
        uint8_t ciphertext[LONGEST], *unaligned = a.start + 1 + random_below(CACHE_LINE);
        reference_ciphertext(e, ciphertext, len);
        uint8_t *const places[][2] = {
            {a.end - len, b.end - len},
            {a.start, b.start},
            {unaligned, unaligned},
            {a.start + 1, a.start},
            {a.start + 1 + random_below(len), a.start},
        };
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            memcpy(places[i][0], direction == FORWARD ? e->plaintext : ciphertext, len);
            xts_crypt(xts, e->iv, places[i][0], places[i][1], len);
            if (memcmp(places[i][1], direction == FORWARD ? ciphertext : e->plaintext, len) != 0)
                fail_msg("order %d, direction %d, %zu bytes", e->order, direction, len);
        }
        /* Every length at first, and then each number of blocks with a random tail and without. */
        len += len < 5 * SIZE ? 1 : len % SIZE ? -len % SIZE : 1 + random_below(SIZE - 1);
    }
    guarded_free(a);
    guarded_free(b);
}

static void takes_every_length_and_placement(void **state)
{
    static struct example e;
    for (enum bit_order order = XTS_IEEE; order <= XTS_GB; order++) {
        struct guarded memory;
        struct xts *xts = xts_in(&memory, state, order);
        for (size_t keys_len = 32; keys_len <= 64; keys_len += 32) {
            make_example(&e, order, keys_len);
            check_lengths(xts, &e, FORWARD);
            check_lengths(xts, &e, INVERSE);
        }
        guarded_free(memory);
    }
}

static void new_keys_leave_nothing_of_the_old(void **state)
{
    struct guarded memory[2];
    struct xts *twins[2];
    for (size_t i = 0; i < 2; i++) {
        uint8_t data[LONGEST];
        random_bytes(data, sizeof data);
        twins[i] = xts_in(&memory[i], state, XTS_IEEE);
        xts_set_keys(twins[i], data, 64, INVERSE);
        xts_crypt(twins[i], data, data, data, sizeof data - 1);
        known_input(data, 32);
        xts_set_keys(twins[i], data, 32, FORWARD);
    }
    assert_memory_equal(twins[0], twins[1], xts_size(twins[0]->ops));
    guarded_free(memory[0]);
    guarded_free(memory[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_answers),
        cmocka_unit_test(takes_every_length_and_placement),
        cmocka_unit_test(new_keys_leave_nothing_of_the_old),
    };
    return run_on_each_kernel(&aes_family, tests, COUNT_OF(tests)) != 0;
}
