/* What Tranche takes from the default provider: its generator, its key objects and its random
 * bytes. */
#include <openssl/rand.h>

#include "provider/library.h"

static uint8_t key[EVP_MAX_KEY_LENGTH], iv[16], plain[64];

static void generate(OSSL_LIB_CTX *library, const char *provider, uint8_t *out, size_t len)
{
    EVP_RAND *fixed = EVP_RAND_fetch(library, "TEST-RAND", NULL);
    EVP_RAND *ctr_drbg = EVP_RAND_fetch(library, "CTR-DRBG", NULL);
    assert_string_equal(OSSL_PROVIDER_get0_name(EVP_RAND_get0_provider(ctr_drbg)), provider);
    assert_non_null(OSSL_PARAM_locate_const(EVP_RAND_settable_ctx_params(ctr_drbg), "cipher"));
    assert_non_null(OSSL_PARAM_locate_const(EVP_RAND_gettable_ctx_params(ctr_drbg), "state"));

    EVP_RAND_CTX *seed = EVP_RAND_CTX_new(fixed, NULL);
    OSSL_PARAM seeding[] = {OSSL_PARAM_uint("strength", &(unsigned){256}),
                            OSSL_PARAM_octet_string("test_entropy", plain, 32),
                            OSSL_PARAM_octet_string("test_nonce", iv, 16), OSSL_PARAM_END};
    assert_true(EVP_RAND_instantiate(seed, 256, 0, NULL, 0, seeding));

    EVP_RAND_CTX *generator = EVP_RAND_CTX_new(ctr_drbg, seed);
    OSSL_PARAM cipher[] = {OSSL_PARAM_utf8_string("cipher", "AES-256-CTR", 11), OSSL_PARAM_END};
    assert_true(EVP_RAND_enable_locking(generator));
    assert_true(EVP_RAND_instantiate(generator, 256, 0, key, sizeof key, cipher));
    for (size_t at = 0, part = 1; at < len; at += part, part += 7) {
        assert_true(EVP_RAND_generate(generator, out + at, min_size(part, len - at), 256, 0, plain,
                                      part % 3 * 20));
        if (part == 71)
            assert_true(EVP_RAND_reseed(generator, 0, NULL, 0, plain, sizeof plain));
    }
    assert_true(EVP_RAND_uninstantiate(generator) && EVP_RAND_verify_zeroization(generator));
    EVP_RAND_CTX_free(generator);
    EVP_RAND_CTX_free(seed);
    EVP_RAND_free(ctr_drbg);
    EVP_RAND_free(fixed);
}

/* test_failures.c shows that its AES is ours: with none, it fails. */
static void the_generator_gives_the_same_bytes(void **state)
{
    static uint8_t got[50000], expected[sizeof got];
    generate(((struct library *)*state)->context, "tranche", got, sizeof got);
    generate(NULL, "default", expected, sizeof expected);
    assert_memory_equal(got, expected, sizeof got);
}

/* OpenSSL 4.0 would remember the default provider's cipher for all, if its generator fetched one.
 */
static void the_process_generator_is_ours_and_so_is_aes_after_it(void **state)
{
    (void)state;
    struct library library = library_open("algorithms = all");
    uint8_t first[32], second[32];
    assert_int_equal(RAND_bytes_ex(library.context, first, sizeof first, 0), 1);
    assert_int_equal(RAND_priv_bytes_ex(library.context, second, sizeof second, 0), 1);
    assert_memory_not_equal(first, second, sizeof first);
    EVP_RAND *public = EVP_RAND_CTX_get0_rand(RAND_get0_public(library.context));
    assert_ptr_equal(EVP_RAND_get0_provider(public), library.tranche);
    EVP_CIPHER_free(our_cipher(&library, "AES-256-CTR"));
    EVP_CIPHER_free(our_cipher(&library, "AES-256-ECB"));
    library_close(library);
}

static void the_default_provider_may_come_later_and_go_first(void **state)
{
    (void)state;
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *tranche = OSSL_PROVIDER_load(context, module_path());
    assert_null(EVP_RAND_fetch(context, "CTR-DRBG", NULL));
    ERR_clear_error();

    OSSL_PROVIDER *stock = OSSL_PROVIDER_load(context, "default");
    EVP_RAND *ctr_drbg = EVP_RAND_fetch(context, "CTR-DRBG", "provider=tranche");
    if (cpu_usable(NULL) & CPU_FOREIGN_AES) {
        assert_null(ctr_drbg);
    } else {
        EVP_RAND_CTX *generator = EVP_RAND_CTX_new(ctr_drbg, NULL);
        OSSL_PARAM cipher[] = {OSSL_PARAM_utf8_string("cipher", "AES-256-CTR", 11), OSSL_PARAM_END};
        assert_true(EVP_RAND_instantiate(generator, 256, 0, NULL, 0, cipher));
        assert_true(OSSL_PROVIDER_unload(stock));
        stock = NULL;
        assert_true(EVP_RAND_generate(generator, (uint8_t[32]){0}, 32, 256, 0, NULL, 0));
        EVP_RAND_CTX_free(generator);
    }
    EVP_RAND_free(ctr_drbg);
    if (stock)
        OSSL_PROVIDER_unload(stock);
    OSSL_PROVIDER_unload(tranche);
    OSSL_LIB_CTX_free(context);
}

#if OPENSSL_VERSION_PREREQ(3, 5)

struct encrypted {
    uint8_t text[2 * sizeof plain];
};

static struct encrypted finish(EVP_CIPHER_CTX *context)
{
    struct encrypted result = {0};
    assert_true(EVP_EncryptUpdate(context, result.text, &(int){0}, plain, sizeof plain));
    EVP_CIPHER_CTX_free(context);
    return result;
}

static void use_an_imported_key(EVP_CIPHER *stock, void *argument)
{
    const struct library *library = argument;
    const char *name = EVP_CIPHER_get0_name(stock);
    EVP_CIPHER *cipher = our_cipher(library, name);
    EVP_CIPHER_CTX *ours = EVP_CIPHER_CTX_new(), *theirs = EVP_CIPHER_CTX_new();
    assert_true(EVP_EncryptInit_ex2(theirs, stock, key, iv, NULL));
    const size_t key_len = (size_t)EVP_CIPHER_CTX_get_key_length(theirs);
    const size_t iv_len = (size_t)EVP_CIPHER_CTX_get_iv_length(theirs);
    EVP_SKEY *imported = EVP_SKEY_import_raw_key(library->context, name, key, key_len, NULL);
    if (!(key_len > 0
              ? EVP_CipherInit_SKEY(ours, cipher, imported, iv_len ? iv : NULL, iv_len, 1, NULL)
              : EVP_EncryptInit_ex2(ours, cipher, NULL, NULL, NULL)))
        fail_msg("%s: %s", name, ERR_error_string(ERR_peek_last_error(), NULL));

    struct encrypted got = finish(ours), expected = finish(theirs);
    if (!EVP_CIPHER_is_a(stock, "DES3-WRAP")) /* Its IV is random. */
        assert_memory_equal(&got, &expected, sizeof got);
    EVP_SKEY_free(imported);
    EVP_CIPHER_free(cipher);
}

static void an_imported_key_works_with_every_cipher(void **state)
{
    (void)state;
    struct library library = library_open("");
    EVP_CIPHER_do_all_provided(NULL, use_an_imported_key, &library);

    EVP_SKEY *aes = EVP_SKEY_import_raw_key(library.context, "AES", key, 16, NULL);
    assert_string_equal(EVP_SKEY_get0_provider_name(aes), "tranche");
    assert_null(EVP_SKEY_import_raw_key(library.context, "AES", key, 17, NULL));
    ERR_clear_error();
    EVP_SKEY_free(aes);
    library_close(library);
}

static void keys_stay_with_the_default_provider_if_some_ciphers_do(void **state)
{
    (void)state;
    struct library library = library_open("algorithms = aes-gcm");
    EVP_SKEY *aes = EVP_SKEY_import_raw_key(library.context, "AES", key, 16, NULL);
    assert_string_equal(EVP_SKEY_get0_provider_name(aes), "default");
    EVP_SKEY_free(aes);
    library_close(library);
}

#endif

int main(void)
{
    random_bytes(key, sizeof key);
    random_bytes(iv, sizeof iv);
    random_bytes(plain, sizeof plain);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_process_generator_is_ours_and_so_is_aes_after_it),
        cmocka_unit_test(the_default_provider_may_come_later_and_go_first),
#if OPENSSL_VERSION_PREREQ(3, 5)
        cmocka_unit_test(an_imported_key_works_with_every_cipher),
        cmocka_unit_test(keys_stay_with_the_default_provider_if_some_ciphers_do),
#endif
    };
    const struct CMUnitTest tiered[] = {cmocka_unit_test(the_generator_gives_the_same_bytes)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + run_on_each_tier(tiered, COUNT_OF(tiered)) != 0;
}
