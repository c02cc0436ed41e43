/* Every AES kernel against the standards' answers and the reference. */
#include "block/aes/aes.h"
#include "reference/aes.h"
#include "support/support.h"

enum operation { CTR, ECB_ENCRYPT, ECB_DECRYPT, CBC_ENCRYPT, CBC_DECRYPT, OPERATIONS };

enum {
    SHORT_BLOCKS =
        3 * AES_MAX_BATCH / AES_BLOCK_BYTES + 1, /* Three batches, or groups, and a block. */
    LONG_BLOCKS = 2400,                          /* Nine times round a counter's low byte. */
    LONG_BYTES = LONG_BLOCKS * AES_BLOCK_BYTES,
};

/* One operation under one key. The kernel's state ends at a guard page. */
struct cipher {
    const struct aes_ops *aes;
    enum operation operation;
    uint8_t key[32];
    size_t key_len;
    struct guarded memory;
    uint8_t *state;
};

static void set_key(struct cipher *c)
{
    bool decrypts = c->operation == ECB_DECRYPT || c->operation == CBC_DECRYPT;
    (decrypts ? c->aes->set_decrypt_key : c->aes->set_encrypt_key)(c->state, c->key, c->key_len);
}

static void set_random_key(struct cipher *c)
{
    random_bytes(c->key, sizeof c->key);
    set_key(c);
}

static struct cipher cipher_new(const struct aes_ops *aes, enum operation operation, size_t key_len)
{
    size_t size = round_up(aes->key_state_bytes, CACHE_LINE);
    struct cipher c = {aes, operation, .key_len = key_len, .memory = guarded_new(size)};
    c.state = c.memory.end - size;
    random_bytes(c.state, size);
    set_random_key(&c);
    return c;
}

static void run(const struct cipher *c, uint8_t iv[16], const uint8_t *in, uint8_t *out,
                size_t blocks)
{
    if (c->operation == CTR)
        c->aes->ctr32(c->state, iv, in, out, blocks);
    else if (c->operation == ECB_ENCRYPT)
        c->aes->ecb_encrypt(c->state, in, out, blocks);
    else if (c->operation == ECB_DECRYPT)
        c->aes->ecb_decrypt(c->state, in, out, blocks);
    else if (c->operation == CBC_ENCRYPT)
        c->aes->cbc_encrypt(c->state, iv, in, out, blocks);
    else
        c->aes->cbc_decrypt(c->state, iv, in, out, blocks);
}

/* SP 800-38A, section 6. */
static void run_reference(const struct cipher *c, const uint8_t iv[16], const uint8_t *in,
                          uint8_t *out, size_t blocks)
{
    for (size_t i = 0; i < blocks; i++, in += AES_BLOCK_BYTES, out += AES_BLOCK_BYTES) {
        if (c->operation == CTR) {
            memcpy(out, iv, AES_BLOCK_BYTES);
            store_be32(out + 12, load_be32(iv + 12) + (uint32_t)i);
            reference_aes_encrypt(c->key, c->key_len, out, out);
            xor_bytes(out, out, in, AES_BLOCK_BYTES);
        } else if (c->operation == ECB_ENCRYPT) {
            reference_aes_encrypt(c->key, c->key_len, in, out);
        } else if (c->operation == ECB_DECRYPT) {
            reference_aes_decrypt(c->key, c->key_len, in, out);
        } else if (c->operation == CBC_ENCRYPT) {
            xor_bytes(out, in, i ? out - AES_BLOCK_BYTES : iv, AES_BLOCK_BYTES);
            reference_aes_encrypt(c->key, c->key_len, out, out);
        } else {
            reference_aes_decrypt(c->key, c->key_len, in, out);
            xor_bytes(out, out, i ? in - AES_BLOCK_BYTES : iv, AES_BLOCK_BYTES);
        }
    }
}

/* The reference is slow, so it runs once and the kernel is tried on prefixes. */
struct example {
    uint8_t iv[AES_BLOCK_BYTES], in[LONG_BYTES], out[LONG_BYTES];
};

static void make_example(struct example *e, const struct cipher *c, size_t blocks)
{
    random_bytes(e->iv, sizeof e->iv);
    random_bytes(e->in, blocks * AES_BLOCK_BYTES);
    run_reference(c, e->iv, e->in, e->out, blocks);
}

static void check_prefix(const struct cipher *c, const struct example *e, uint8_t *in, uint8_t *out,
                         size_t blocks)
{
    size_t len = blocks * AES_BLOCK_BYTES;
    uint8_t iv[AES_BLOCK_BYTES];
    memcpy(iv, e->iv, sizeof iv);
    memcpy(in, e->in, len);
    run(c, iv, in, out, blocks);
    if (memcmp(out, e->out, len) != 0)
        fail_msg("operation %d, %zu-byte key, %zu blocks", c->operation, c->key_len, blocks);

    const uint8_t *next_iv = c->operation == CBC_ENCRYPT   ? e->out + len - AES_BLOCK_BYTES
                             : c->operation == CBC_DECRYPT ? e->in + len - AES_BLOCK_BYTES
                                                           : e->iv;
    assert_memory_equal(iv, next_iv, sizeof iv);
}

static void for_each_cipher(void **state, void (*check)(struct cipher *))
{
    for (enum operation operation = 0; operation < OPERATIONS; operation++) {
        for (size_t key_len = 16; key_len <= 32; key_len += 8) {
            struct cipher c = cipher_new(ops_under_test(state), operation, key_len);
            check(&c);
            guarded_free(c.memory);
        }
    }
}

static void keeps_to_the_limits(void **state)
{
    const struct aes_ops *aes = ops_under_test(state);
    assert_in_range(aes->key_state_bytes, 1, AES_MAX_KEY_STATE);
    assert_in_range(aes->batch_bytes, AES_BLOCK_BYTES, AES_MAX_BATCH);
    assert_int_equal(aes->batch_bytes % AES_BLOCK_BYTES, 0);
}

static void passes_its_self_test(void **state)
{
    assert_true(aes_family.gives_known_answers(ops_under_test(state)));
}

#define FIPS_KEY "000102030405060708090a0b0c0d0e0f"
#define FIPS_TEXT "00112233445566778899aabbccddeeff"
#define NIST_KEY128 "2b7e151628aed2a6abf7158809cf4f3c"
#define NIST_KEY192 "8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b"
#define NIST_KEY256 "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4"
#define NIST_IV "000102030405060708090a0b0c0d0e0f"
#define NIST_COUNTER "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
#define NIST_TEXT "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"

/* FIPS 197 appendix C, then the first two blocks of SP 800-38A F.2 and F.5. */
static const struct {
    enum operation encrypt, decrypt;
    const char *key, *iv, *plaintext, *ciphertext;
} published[] = {
    {ECB_ENCRYPT, ECB_DECRYPT, FIPS_KEY, "", FIPS_TEXT, "69c4e0d86a7b0430d8cdb78070b4c55a"},
    {ECB_ENCRYPT, ECB_DECRYPT, FIPS_KEY "1011121314151617", "", FIPS_TEXT,
     "dda97ca4864cdfe06eaf70a0ec0d7191"},
    {ECB_ENCRYPT, ECB_DECRYPT, FIPS_KEY "101112131415161718191a1b1c1d1e1f", "", FIPS_TEXT,
     "8ea2b7ca516745bfeafc49904b496089"},
    {CBC_ENCRYPT, CBC_DECRYPT, NIST_KEY128, NIST_IV, NIST_TEXT,
     "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2"},
    {CBC_ENCRYPT, CBC_DECRYPT, NIST_KEY192, NIST_IV, NIST_TEXT,
     "4f021db243bc633d7178183a9fa071e8b4d9ada9ad7dedf4e5e738763f69145a"},
    {CBC_ENCRYPT, CBC_DECRYPT, NIST_KEY256, NIST_IV, NIST_TEXT,
     "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d"},
    {CTR, CTR, NIST_KEY128, NIST_COUNTER, NIST_TEXT,
     "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"},
    {CTR, CTR, NIST_KEY192, NIST_COUNTER, NIST_TEXT,
     "1abc932417521ca24f2b0459fe7e6e0b090339ec0aa6faefd5ccc2c6f4ce8e94"},
    {CTR, CTR, NIST_KEY256, NIST_COUNTER, NIST_TEXT,
     "601ec313775789a5b7a7f504bbf3d228f443e3ca4d62b59aca84e990cacaf5c5"},
};

static void check_answer(const struct aes_ops *aes, enum operation operation, const char *key,
                         const char *iv, const char *in, const char *out)
{
    static struct example e;
    uint8_t data[2 * AES_BLOCK_BYTES];
    struct cipher c = cipher_new(aes, operation, 16);
    c.key_len = from_hex(c.key, sizeof c.key, key);
    set_key(&c);
    from_hex(e.iv, sizeof e.iv, iv);
    from_hex(e.in, sizeof data, in);
    size_t len = from_hex(e.out, sizeof data, out);

    run_reference(&c, e.iv, e.in, data, len / AES_BLOCK_BYTES);
    assert_memory_equal(data, e.out, len);
    check_prefix(&c, &e, data, data, len / AES_BLOCK_BYTES);
    guarded_free(c.memory);
}

static void gives_the_published_answers(void **state)
{
    for (size_t i = 0; i < COUNT_OF(published); i++) {
        check_answer(ops_under_test(state), published[i].encrypt, published[i].key, published[i].iv,
                     published[i].plaintext, published[i].ciphertext);
        check_answer(ops_under_test(state), published[i].decrypt, published[i].key, published[i].iv,
                     published[i].ciphertext, published[i].plaintext);
    }
}

static void check_every_length(struct cipher *c)
{
    static struct example e;
    make_example(&e, c, SHORT_BLOCKS);
    struct guarded a = guarded_new(2 * SHORT_BLOCKS * AES_BLOCK_BYTES);
    struct guarded b = guarded_new(SHORT_BLOCKS * AES_BLOCK_BYTES);
    for (size_t blocks = 1; blocks <= SHORT_BLOCKS; blocks++) {
        size_t len = blocks * AES_BLOCK_BYTES;
        uint8_t *unaligned = a.start + 1 + random_below(CACHE_LINE - 1);
        set_key(c); /* A kernel may take another path on a key's first use. */
        check_prefix(c, &e, a.end - len, b.end - len, blocks);
        check_prefix(c, &e, a.start, b.start, blocks);
        check_prefix(c, &e, unaligned, unaligned, blocks);
        check_prefix(c, &e, a.start + 1, a.start, blocks);
        check_prefix(c, &e, a.start + AES_BLOCK_BYTES, a.start, blocks);
        check_prefix(c, &e, a.start + 1 + random_below(len), a.start, blocks);
    }
    guarded_free(a);
    guarded_free(b);
}

static void takes_every_length_and_placement(void **state)
{
    for_each_cipher(state, check_every_length);
}

static void check_long_and_short_calls(struct cipher *c)
{
    static struct example e;
    make_example(&e, c, LONG_BLOCKS);
    struct guarded memory = guarded_new(LONG_BYTES);
    for (size_t i = 0; i < 60; i++) {
        size_t blocks = 1 + random_below(i % 2 ? SHORT_BLOCKS : LONG_BLOCKS);
        uint8_t *data = memory.end - blocks * AES_BLOCK_BYTES;
        check_prefix(c, &e, data, data, blocks);
    }
    guarded_free(memory);
}

static void mixes_long_and_short_calls(void **state)
{
    for_each_cipher(state, check_long_and_short_calls);
}

static void check_new_keys_and_copies(struct cipher *c)
{
    static struct example e;
    uint8_t data[SHORT_BLOCKS * AES_BLOCK_BYTES];
    for (size_t i = 0; i < 8; i++) {
        c->key_len = 16 + 8 * random_below(3);
        set_random_key(c);
        make_example(&e, c, SHORT_BLOCKS);
        if (i % 2)
            check_prefix(c, &e, data, data, SHORT_BLOCKS);

        struct cipher copy = cipher_new(c->aes, c->operation, c->key_len);
        memcpy(copy.state, c->state, c->aes->key_state_bytes);
        random_bytes(c->state, c->aes->key_state_bytes);
        check_prefix(&copy, &e, data, data, 1);
        check_prefix(&copy, &e, data, data, SHORT_BLOCKS);

        /* The next key is set over a state that has been used. */
        memcpy(c->state, copy.state, c->aes->key_state_bytes);
        guarded_free(copy.memory);
    }
}

static void state_can_be_reused_and_copied(void **state)
{
    for_each_cipher(state, check_new_keys_and_copies);
}

/*
 * The counter's low 8, 16, 24 and 32 bits roll over at each position of a call, short or long. One
 * run of the reference spans the roll-over, and each call is a window on it.
 */
static void counter_carries_at_each_position(void **state)
{
    enum { BEFORE = 300 };
    static struct example e;
    static uint8_t out[LONG_BYTES];
    for (unsigned bits = 8; bits <= 32; bits += 8) {
        struct cipher c = cipher_new(ops_under_test(state), CTR, 16 + 8 * (bits / 8 % 3));
        uint32_t first = (uint32_t)((random_u64() | 1) << bits) - BEFORE;
        random_bytes(e.iv, sizeof e.iv);
        random_bytes(e.in, sizeof e.in);
        store_be32(e.iv + 12, first);
        run_reference(&c, e.iv, e.in, e.out, LONG_BLOCKS);

        for (size_t start = 0; start <= BEFORE; start++) {
            size_t to_carry = BEFORE - start;
            size_t lengths[] = {to_carry + 1, to_carry + 1 + random_below(SHORT_BLOCKS),
                                1 + random_below(LONG_BLOCKS - start), LONG_BLOCKS - start};
            store_be32(e.iv + 12, first + (uint32_t)start);
            for (size_t i = 0; i < COUNT_OF(lengths); i++) {
                run(&c, e.iv, e.in + start * AES_BLOCK_BYTES, out, lengths[i]);
                if (memcmp(out, e.out + start * AES_BLOCK_BYTES, lengths[i] * AES_BLOCK_BYTES) != 0)
                    fail_msg("%u bits roll over after %zu of %zu blocks", bits, to_carry,
                             lengths[i]);
            }
        }
        guarded_free(c.memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_to_the_limits),
        cmocka_unit_test(passes_its_self_test),
        cmocka_unit_test(gives_the_published_answers),
        cmocka_unit_test(takes_every_length_and_placement),
        cmocka_unit_test(mixes_long_and_short_calls),
        cmocka_unit_test(state_can_be_reused_and_copied),
        cmocka_unit_test(counter_carries_at_each_position),
    };
    return run_on_each_kernel(&aes_family, tests, COUNT_OF(tests)) != 0;
}
