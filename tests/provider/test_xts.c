/* XTS through EVP: random calls against the default provider, known answers and the limits. */
#include <openssl/params.h>
#include <openssl/proverr.h>
#include <stdlib.h>

#include "provider/sequence.h"

enum { BLOCK = 16, MAX_UNIT = BLOCK << 20, FAILED = PROV_R_CIPHER_OPERATION_FAILED };

static uint8_t key[64], iv[BLOCK];

static int init(EVP_CIPHER_CTX *context, const uint8_t *new_key, const uint8_t *new_iv)
{
    return EVP_CipherInit_ex2(context, NULL, new_key, new_iv, -1, NULL);
}

static int update(EVP_CIPHER_CTX *context, uint8_t *out, const uint8_t *in, size_t len)
{
    return EVP_CipherUpdate(context, out, &(int){0}, in, (int)len);
}

static void random_calls(void **state)
{
    compare_seeded(compare_xts, (struct subject){.library = *state}, 60);
}

struct known_answer {
    const char *name, *standard, *key, *iv, *texts[2];
};

static void check_answer(void **state, const struct known_answer *answer)
{
    uint8_t its_key[64], its_iv[BLOCK] = {0}, texts[2][64], out[64];
    from_hex(its_key, sizeof its_key, answer->key);
    from_hex(its_iv, sizeof its_iv, answer->iv);
    from_hex(texts[0], sizeof out, answer->texts[0]);
    const size_t len = from_hex(texts[1], sizeof out, answer->texts[1]);
    OSSL_PARAM params[2] = {OSSL_PARAM_END, OSSL_PARAM_END};
    if (answer->standard)
        params[0] = OSSL_PARAM_construct_utf8_string("xts_standard", (char *)answer->standard, 0);
    for (int encrypting = 0; encrypting <= 1; encrypting++) {
        EVP_CIPHER_CTX *context = context_for(our_cipher(*state, answer->name), encrypting);
        assert_true(EVP_CipherInit_ex2(context, NULL, its_key, its_iv, -1, params));
        assert_true(update(context, out, texts[!encrypting], len));
        assert_memory_equal(out, texts[encrypting], len);
        EVP_CIPHER_CTX_free(context);
    }
}

/* IEEE 1619-2007, annex B, vector 15. */
static void aes_gives_the_published_answer(void **state)
{
    check_answer(state,
                 &(struct known_answer){
                     "AES-128-XTS",
                     NULL,
                     "fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0bfbebdbcbbbab9b8b7b6b5b4b3b2b1b0",
                     "9a78563412",
                     {"000102030405060708090a0b0c0d0e0f10", "6c1625db4671522d3d7599601de7ca09ed"},
                 });
}

/* GB/T 17964-2021's example, and then OpenSSL's answer for it with IEEE 1619's tweak. */
static void sm4_gives_the_published_answers(void **state)
{
    if (!stock_has(cipher_named("SM4-XTS")))
        skip();
    struct known_answer answer = {
        "SM4-XTS",
        NULL,
        "2b7e151628aed2a6abf7158809cf4f3c000102030405060708090a0b0c0d0e0f",
        "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff",
        {"6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac"
         "45af8e5130c81c46a35ce411e5fbc1191a0a52eff69f2445df4f9b17",
         "e9538251c71d7b80bbe4483fef497bd12c5c581bd6242fc51e08964f"
         "b4f60fdb0ba42f63499279213d318d2c11f6886e903be7f93a1b3479"},
    };
    check_answer(state, &answer);
    answer.standard = "GB";
    check_answer(state, &answer);
    answer.standard = "IEEE";
    answer.texts[1] = "e9538251c71d7b80bbe4483fef497bd1b3db1a3e60408c575d63ff7d"
                      "b39f83260869f9e2585fec9f0b863bf8fd784b8627d16c0db6d2cfc7";
    check_answer(state, &answer);
}

/* IEEE 1619-2007's vector 1 has equal keys. */
static void equal_keys_only_decrypt(void **state)
{
    uint8_t zeros[32] = {0}, text[32];
    from_hex(text, sizeof text, "917cf69ebd68b2ec9b9fe9a3eadda692cd43d2f59598ed858c02c2652fbf922e");
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, "AES-128-XTS"), true);
    assert_refused(init(context, zeros, zeros), PROV_R_XTS_DUPLICATED_KEYS, "must differ");
    assert_true(EVP_DecryptInit_ex2(context, NULL, zeros, zeros, NULL));
    assert_true(update(context, text, text, sizeof text));
    assert_memory_equal(text, zeros, sizeof text);

    /* Turning around must not get past the check. */
    assert_true(EVP_EncryptInit_ex2(context, NULL, NULL, NULL, NULL));
    assert_refused(update(context, text, text, sizeof text), PROV_R_NO_KEY_SET, "other direction");
    EVP_CIPHER_CTX_free(context);
}

static void a_refused_unit_says_why_and_writes_nothing(void **state)
{
    uint8_t text[3 * BLOCK] = {0}, zeros[sizeof text] = {0};
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, "AES-256-XTS"), true);
    assert_refused(update(context, text, text, BLOCK), PROV_R_NO_KEY_SET, "no key");
    assert_true(init(context, key, NULL));
    assert_refused(update(context, text, text, BLOCK), FAILED, "no IV");
    assert_true(init(context, NULL, iv));
    assert_refused(update(context, text, text, BLOCK - 1), FAILED, "at least 16 bytes");
    assert_refused(update(context, text + 1, text, 2 * BLOCK), FAILED, "inside the input");
    assert_refused(update(context, text, text, MAX_UNIT + 1), PROV_R_XTS_DATA_UNIT_IS_TOO_LARGE,
                   "2^20 blocks");
    assert_memory_equal(text, zeros, sizeof text);
    EVP_CIPHER_CTX_free(context);
}

static void the_longest_unit_equals_stock(void **state)
{
    (void)state;
    struct library library = library_open("algorithms = all");
    EVP_CIPHER_CTX *contexts[] = {context_for(our_cipher(&library, "AES-128-XTS"), true),
                                  context_for(stock_cipher("AES-128-XTS"), false)};
    uint8_t *text = calloc(1, MAX_UNIT), any = 0;
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        assert_true(init(contexts[i], key, iv) && update(contexts[i], text, text, MAX_UNIT));
        EVP_CIPHER_CTX_free(contexts[i]);
    }
    for (size_t i = 0; i < MAX_UNIT; i++)
        any |= text[i];
    assert_int_equal(any, 0);
    free(text);
    library_close(library);
}

int main(void)
{
    random_bytes(key, sizeof key);
    random_bytes(iv, sizeof iv);
    const struct CMUnitTest on_each_tier[] = {
        cmocka_unit_test(random_calls),
        cmocka_unit_test(aes_gives_the_published_answer),
        cmocka_unit_test(sm4_gives_the_published_answers),
        cmocka_unit_test(equal_keys_only_decrypt),
        cmocka_unit_test(a_refused_unit_says_why_and_writes_nothing),
    };
    const struct CMUnitTest once[] = {cmocka_unit_test(the_longest_unit_equals_stock)};
    const int failures = run_on_each_tier(on_each_tier, COUNT_OF(on_each_tier));
    return failures + cmocka_run_group_tests(once, NULL, NULL) != 0;
}
