/* The standards' own examples of the modes without a tag and of PBKDF2, through EVP. */
#include <openssl/kdf.h>
#include <openssl/proverr.h>
#include <stdlib.h>

#include "provider/library.h"

#define NIST_KEY "2b7e151628aed2a6abf7158809cf4f3c"
#define NIST_IV "000102030405060708090a0b0c0d0e0f"
#define NIST_TEXT "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"
#define RFC5649_KEY "5840df6e29b02af1ab493b705bf16ea1ae8338f4dcc176a8"
#define RFC3962_KEY "636869636b656e207465726979616b69"
#define ZERO_IV "00000000000000000000000000000000"

static const struct example {
    const char *name, *key, *iv, *plaintext, *ciphertext;
} examples[] = {
    /* SP 800-38A, F.3 and F.4. */
    {"AES-128-CFB1", NIST_KEY, NIST_IV, "6bc1", "68b3"},
    {"AES-128-CFB8", NIST_KEY, NIST_IV, "6bc1bee22e409f96e93d7e117393172aae2d",
     "3b79424c9c0dd436bace9e0ed4586a4f32b9"},
    {"AES-128-CFB", NIST_KEY, NIST_IV, NIST_TEXT,
     "3b3fd92eb72dad20333449f8e83cfb4ac8a64537a0b3a93fcde3cdad9f1ce58b"},
    {"AES-128-OFB", NIST_KEY, NIST_IV, NIST_TEXT,
     "3b3fd92eb72dad20333449f8e83cfb4a7789508d16918f03f53c52dac54ed825"},
    /* RFC 3962, appendix B, which is CS3. */
    {"AES-128-CBC-CTS", RFC3962_KEY, ZERO_IV, "4920776f756c64206c696b652074686520",
     "c6353568f2bf8cb4d8a580362da7ff7f97"},
    {"AES-128-CBC-CTS", RFC3962_KEY, ZERO_IV,
     "4920776f756c64206c696b65207468652047656e6572616c2047617527732043",
     "39312523a78662d5be7fcbcc98ebf5a897687268d6ecccc0c07b25e25ecfe584"},
    /* RFC 3394, section 4.1; RFC 5649, section 6; and RFC 3217, section 3.4. */
    {"AES-128-WRAP", NIST_IV, "", "00112233445566778899aabbccddeeff",
     "1fa68b0a8112b447aef34bd8fb5a7b829d3e862371d2cfe5"},
    {"AES-192-WRAP-PAD", RFC5649_KEY, "", "c37b7e6492584340bed12207808941155068f738",
     "138bdeaa9b8fa7fc61f97742e72248ee5ae6ae5360d1ae6a5f54f373fa543b6a"},
    {"AES-192-WRAP-PAD", RFC5649_KEY, "", "466f7250617369", "afbeb0f07dfbf5419200f2ccb50bb24f"},
    {"DES3-WRAP", "255e0d1c07b646dfb3134cc843ba8aa71f025b7c0838251f", "",
     "2923bf85e06dd6ae529149f1f1bae9eab3a7da3d860d3e98",
     "690107618ef092b3b48ca1796b234ae9fa33ebb4159604037db5d6a84eb3aac2768c632775a467d4"},
};

static EVP_CIPHER_CTX *keyed(void **state, const struct example *example, bool encrypting)
{
    uint8_t key[32], iv[16];
    from_hex(key, sizeof key, example->key);
    const bool has_iv = from_hex(iv, sizeof iv, example->iv) > 0;
    const OSSL_PARAM params[] = {OSSL_PARAM_utf8_string("cts_mode", "cs3", 3), OSSL_PARAM_END};
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, example->name), encrypting);
    assert_true(EVP_CipherInit_ex2(context, NULL, key, has_iv ? iv : NULL, -1, params));
    return context;
}

static void check(void **state, const struct example *example, bool encrypting)
{
    uint8_t in[64], out[64], expected[64];
    int len = (int)from_hex(in, sizeof in, encrypting ? example->plaintext : example->ciphertext);
    EVP_CIPHER_CTX *context = keyed(state, example, encrypting);
    assert_true(EVP_CipherUpdate(context, out, &len, in, len));
    assert_int_equal(len, from_hex(expected, sizeof expected,
                                   encrypting ? example->ciphertext : example->plaintext));
    assert_memory_equal(out, expected, len);
    EVP_CIPHER_CTX_free(context);
}

static void the_published_answers(void **state)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        check(state, &examples[i], false);
        if (cipher_named(examples[i].name)->mode != MODE_DES3_WRAP) /* Its IV is random. */
            check(state, &examples[i], true);
    }
}

/* Each check value is wrapped as a single block, by a cipher that will take any. */
static void a_padded_key_needs_a_true_length_and_zero_padding(void **state)
{
    static const struct example aes = {"AES-192-ECB", RFC5649_KEY, .iv = ""},
                                kwp = {"AES-192-WRAP-PAD", RFC5649_KEY, .iv = ""};
    static const char *const bad[] = {
        "a65959a6000000000000000000000000", "a65959a6000000090101010101010101",
        "a65959a6800000080101010101010101", "a65959a6000000070101010101010101",
        "a65959a6000000010101000000000000", "a65959a7000000080101010101010101",
    };
    EVP_CIPHER_CTX *wrapper = keyed(state, &aes, true), *unwrapper = keyed(state, &kwp, false);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        uint8_t wrapped[16], key[8];
        from_hex(wrapped, sizeof wrapped, bad[i]);
        assert_true(EVP_EncryptUpdate(wrapper, wrapped, &(int){0}, wrapped, sizeof wrapped));
        assert_refused(EVP_DecryptUpdate(unwrapper, key, &(int){0}, wrapped, sizeof wrapped),
                       PROV_R_CIPHER_OPERATION_FAILED, "integrity check");
        assert_memory_equal(key, (uint8_t[8]){0}, sizeof key);
    }
    EVP_CIPHER_CTX_free(wrapper);
    EVP_CIPHER_CTX_free(unwrapper);
}

static void random_des_keys_have_odd_parity(void **state)
{
    uint8_t keys[2][24];
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, "DES-EDE3-CBC"), true);
    assert_int_equal(EVP_CIPHER_CTX_rand_key(context, keys[0]), 1);
    assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_RAND_KEY, 0, keys[1]), 1);
    assert_memory_not_equal(keys[0] + 16, keys[1] + 16, 8);
    for (size_t i = 0; i < sizeof keys; i++)
        assert_int_equal(__builtin_parity(keys[i / 24][i % 24]), 1);
    EVP_CIPHER_CTX_free(context);
}

static size_t allocations; /* By libcrypto, whose HMAC cannot run without any. */

static void *counted_malloc(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    allocations++;
    return malloc(size);
}

static void *plain_realloc(void *memory, size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return realloc(memory, size);
}

static void plain_free(void *memory, const char *file, int line)
{
    (void)file, (void)line;
    free(memory);
}

/* RFC 6070, section 2, and RFC 7914, section 11. */
static void pbkdf2_gives_the_published_keys_with_no_hmac(void **state)
{
    static const struct {
        char *digest, *password, *salt;
        unsigned iterations;
        const char *key;
    } keys[] = {
        {"SHA1", "passwordPASSWORDpassword", "saltSALTsaltSALTsaltSALTsaltSALTsalt", 4096,
         "3d2eec4fe41c849b80c8d83662c0e44a8b291a964cf2f07038"},
        {"SHA256", "passwd", "salt", 1,
         "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc"
         "49ca9cccf179b645991664b39d77ef317c71b845b1e30bd509112041d3a19783"},
    };
    const struct library *library = *state;
    EVP_KDF *kdf = EVP_KDF_fetch(library->context, "PBKDF2", NULL);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint8_t key[64], expected[64];
        const size_t len = from_hex(expected, sizeof expected, keys[i].key);
        const OSSL_PARAM params[] = {
            OSSL_PARAM_construct_utf8_string("digest", keys[i].digest, 0),
            OSSL_PARAM_construct_octet_string("pass", keys[i].password, strlen(keys[i].password)),
            OSSL_PARAM_construct_octet_string("salt", keys[i].salt, strlen(keys[i].salt)),
            OSSL_PARAM_construct_uint("iter", &(unsigned){keys[i].iterations}),
            OSSL_PARAM_END,
        };
        EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
        assert_true(EVP_KDF_CTX_set_params(context, params));
        const size_t before = allocations;
        assert_true(EVP_KDF_derive(context, key, len, NULL));
        assert_int_equal(allocations, before);
        assert_memory_equal(key, expected, len);
        EVP_KDF_CTX_free(context);
    }
    EVP_KDF_free(kdf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_answers),
        cmocka_unit_test(a_padded_key_needs_a_true_length_and_zero_padding),
        cmocka_unit_test(random_des_keys_have_odd_parity),
        cmocka_unit_test(pbkdf2_gives_the_published_keys_with_no_hmac),
    };
    if (!CRYPTO_set_mem_functions(counted_malloc, plain_realloc, plain_free))
        return 1;
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
