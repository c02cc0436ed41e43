#include "provider/engine.h"

#include <openssl/proverr.h>

#include "provider/connection.h"
#include "provider/sequence.h"

static const struct tier *const native = &tiers[0], *const portable = &tiers[TIER_COUNT - 1];

static void random_sequences_on_every_tier(void **state)
{
    (void)state;
    for (const struct tier *tier = tiers; tier < tiers + TIER_COUNT; tier++) {
        if (!tier_runs_here(tier)) {
            print_message("%s: not on this CPU\n", tier->name);
            continue;
        }
        struct subject subject = {.engine = engine_open(tier)};
        compare_seeded(compare_gcm, subject, 100);
        compare_seeded(compare_ctr_ecb_cbc, subject, 50);
        compare_seeded(compare_digests, subject, 20);
        engine_close(subject.engine);
    }
}

static bool lists(ENGINE *engine, int nid)
{
    const int *nids;
    int count = ENGINE_get_ciphers(engine)(engine, NULL, &nids, 0);
    while (count > 0 && nids[count - 1] != nid)
        count--;
    return count > 0;
}

static void cbc_is_listed_only_without_aes_instructions(void **state)
{
    (void)state;
    cpu_features features = cpu_usable(NULL);
    ENGINE *engine = engine_open(native);
    assert_int_equal(lists(engine, NID_aes_256_gcm), !(features & CPU_FOREIGN_AES));
    assert_int_equal(lists(engine, NID_aes_256_cbc), !(features & (CPU_AES | CPU_FOREIGN_AES)));
    engine_close(engine);

    engine = engine_open(portable);
    assert_true(lists(engine, NID_aes_256_gcm) && lists(engine, NID_aes_256_cbc));
    engine_close(engine);
}

/* A default engine serves the whole process, so it is the default only in its own end's turns. */
static struct {
    ENGINE *engine;
    const char *algorithms;
    int end, acting;
    size_t ciphers[ENDS], digests[ENDS]; /* How often each end was given one of the engine's. */
    ENGINE_CIPHERS_PTR find_cipher;
    ENGINE_DIGESTS_PTR find_digest;
} peer;

static int count_cipher(ENGINE *engine, const EVP_CIPHER **cipher, const int **nids, int nid)
{
    peer.ciphers[peer.acting] += cipher != NULL;
    return peer.find_cipher(engine, cipher, nids, nid);
}

static int count_digest(ENGINE *engine, const EVP_MD **digest, const int **nids, int nid)
{
    peer.digests[peer.acting] += digest != NULL;
    return peer.find_digest(engine, digest, nids, nid);
}

static void switch_default(int end)
{
    peer.acting = end;
    ENGINE_unregister_ciphers(peer.engine);
    ENGINE_unregister_digests(peer.engine);
    if (end == peer.end)
        assert_true(ENGINE_set_default_string(peer.engine, peer.algorithms));
}

static void converse_with_stock(const struct protocol *protocol, const char *algorithms)
{
    peer.algorithms = algorithms;
    for (peer.end = 0; peer.end < ENDS; peer.end++) {
        memset(peer.ciphers, 0, sizeof peer.ciphers);
        memset(peer.digests, 0, sizeof peer.digests);
        converse(protocol, (OSSL_LIB_CTX *[]){NULL, NULL});
        assert_int_equal(peer.ciphers[peer.end] > 0, strstr(algorithms, "CIPHERS") != NULL);
        assert_int_not_equal(peer.digests[peer.end], 0);
        assert_int_equal(peer.ciphers[!peer.end] + peer.digests[!peer.end], 0);
    }
}

static void tls_with_a_stock_peer(void **state)
{
    (void)state;
    static const struct protocol protocols[] = {
        {TLS_method, TLS1_3_VERSION, "TLS_AES_128_GCM_SHA256", 0},
        {TLS_method, TLS1_2_VERSION, "ECDHE-ECDSA-AES128-GCM-SHA256", 0},
        {DTLS_method, DTLS1_2_VERSION, "ECDHE-ECDSA-AES256-GCM-SHA384", 0},
        {TLS_method, TLS1_2_VERSION, "ECDHE-ECDSA-AES128-SHA256", 0},
        {TLS_method, TLS1_2_VERSION, "ECDHE-ECDSA-AES256-SHA384", SSL_OP_NO_ENCRYPT_THEN_MAC},
        {TLS_method, TLS1_2_VERSION, "ECDHE-ECDSA-AES128-SHA256", SSL_OP_NO_ENCRYPT_THEN_MAC},
        {TLS_method, TLS1_VERSION, "ECDHE-ECDSA-AES128-SHA", SSL_OP_NO_ENCRYPT_THEN_MAC},
    };
    peer.engine = engine_open(portable);
    peer.find_cipher = ENGINE_get_ciphers(peer.engine);
    peer.find_digest = ENGINE_get_digests(peer.engine);
    assert_true(ENGINE_set_ciphers(peer.engine, count_cipher) &&
                ENGINE_set_digests(peer.engine, count_digest));
    before_turn = switch_default;
    for (size_t i = 0; i < COUNT_OF(protocols); i++) {
        converse_with_stock(&protocols[i], "DIGESTS");
        converse_with_stock(&protocols[i], "CIPHERS,DIGESTS");
    }
    engine_close(peer.engine);
}

static void errors_have_reasons(void **state)
{
    (void)state;
    ENGINE *engine = engine_open(native);
    uint8_t text[EVP_MAX_MD_SIZE] = {0};
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    assert_true(EVP_EncryptInit_ex(cipher, EVP_aes_128_gcm(), engine, NULL, NULL));
    assert_refused(EVP_EncryptUpdate(cipher, text, &(int){0}, text, 1), PROV_R_NO_KEY_SET,
                   "no key");
    assert_refused(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_IVLEN, -1, NULL),
                   PROV_R_INVALID_IV_LENGTH, "1 to 128");
    EVP_CIPHER_CTX_free(cipher);

    /* Later versions of EVP refuse this before it reaches us. */
    EVP_MD_CTX *digest = EVP_MD_CTX_new();
    assert_true(EVP_DigestInit_ex(digest, EVP_sha256(), engine) &&
                EVP_DigestFinal_ex(digest, text, NULL));
    assert_false(EVP_DigestUpdate(digest, text, sizeof text));
    assert_int_not_equal(ERR_get_error(), 0);
    EVP_MD_CTX_free(digest);
    engine_close(engine);
}

static void a_key_alone_never_leaves_the_iv_to_a_guess(void **state)
{
    (void)state;
    ENGINE *engine = engine_open(native);
    const EVP_CIPHER *const ciphers[] = {EVP_aes_128_ctr(), EVP_aes_128_cbc()};
    const uint8_t key[16] = {1}, iv[16] = {2}, plain[32] = {3};
    for (size_t i = 0; i < COUNT_OF(ciphers); i++) {
        uint8_t first[sizeof plain + 16], again[sizeof plain + 16];
        EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
        assert_true(EVP_EncryptInit_ex(context, ciphers[i], engine, NULL, iv) &&
                    EVP_EncryptInit_ex(context, NULL, NULL, key, NULL) &&
                    EVP_EncryptUpdate(context, first, &(int){0}, plain, sizeof plain));
        assert_true(EVP_EncryptInit_ex(context, ciphers[i], engine, key, NULL));
        assert_refused(EVP_EncryptUpdate(context, again, &(int){0}, plain, sizeof plain),
                       PROV_R_CIPHER_OPERATION_FAILED, "a key and no IV");
        assert_true(EVP_EncryptInit_ex(context, NULL, NULL, NULL, iv) &&
                    EVP_EncryptUpdate(context, again, &(int){0}, plain, sizeof plain));
        assert_memory_equal(first, again, sizeof plain);
        EVP_CIPHER_CTX_free(context);
    }

    /* CBC that has never had an IV starts from zero either way. */
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    for (int message = 0; message < 2; message++)
        assert_true(EVP_EncryptInit_ex(context, EVP_aes_128_cbc(), engine, key, NULL) &&
                    EVP_EncryptUpdate(context, (uint8_t[48]){0}, &(int){0}, plain, sizeof plain));
    EVP_CIPHER_CTX_free(context);
    engine_close(engine);
}

int main(void)
{
    /* The last may leave the engine in use, by the random generator. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sequences_on_every_tier),
        cmocka_unit_test(cbc_is_listed_only_without_aes_instructions),
        cmocka_unit_test(a_key_alone_never_leaves_the_iv_to_a_guess),
        cmocka_unit_test(errors_have_reasons),
        cmocka_unit_test(tls_with_a_stock_peer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
