/* The short-input digests, and misuse and saved states of all. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/proverr.h>
#include <openssl/sha.h>

#include "provider/library.h"
#include "reference/shorthash.h"

enum { SERIALIZE = 16, DESERIALIZE = 17, SAVED_BYTES = 120 };

static uint8_t message[1000];

/* Called directly, since most versions of EVP would step in first or lack the call. */
struct direct_digest {
    void *context;
    OSSL_FUNC_digest_init_fn *init;
    OSSL_FUNC_digest_update_fn *update;
    OSSL_FUNC_digest_final_fn *final;
    OSSL_FUNC_digest_freectx_fn *free;
};

static struct direct_digest direct_digest_new(const struct library *library, const char *name)
{
#define FUNCTION(type, id) \
    OSSL_FUNC_digest_##type(dispatched(library, OSSL_OP_DIGEST, name, OSSL_FUNC_DIGEST_##id))
    return (struct direct_digest){
        .context = FUNCTION(newctx, NEWCTX)(OSSL_PROVIDER_get0_provider_ctx(library->tranche)),
        .init = FUNCTION(init, INIT),
        .update = FUNCTION(update, UPDATE),
        .final = FUNCTION(final, FINAL),
        .free = FUNCTION(freectx, FREECTX),
    };
}

static void calls_out_of_order_are_refused(void **state)
{
    static const char *const names[] = {"SHA1", "SHA2-224", "SHA2-256", "AREION256-DM",
                                        "AREION-MD"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct direct_digest digest = direct_digest_new(*state, names[i]);
        uint8_t outs[2][32] = {0};
        size_t len;
        for (size_t round = 0; round < 2; round++) {
            uint8_t *out = outs[round];
            assert_refused(digest.update(digest.context, message, 1), PROV_R_INVALID_STATE,
                           "init it");
            assert_refused(digest.final(digest.context, out, &len, 32), PROV_R_INVALID_STATE,
                           "init it");
            assert_true(digest.init(digest.context, NULL) &&
                        digest.update(digest.context, NULL, 0) &&
                        digest.update(digest.context, message, 32));
            if (round == 0)
                assert_refused(digest.final(digest.context, out, &len, 19),
                               PROV_R_OUTPUT_BUFFER_TOO_SMALL, "does not fit");
            assert_true(digest.final(digest.context, out, &len, 32));
        }
        assert_memory_equal(outs[0], outs[1], 32);
        digest.free(digest.context);
    }
}

static int save(const struct library *library, void *context, uint8_t *out, size_t *len)
{
    return ((int (*)(void *, uint8_t *, size_t *))dispatched(library, OSSL_OP_DIGEST, "SHA2-256",
                                                             SERIALIZE)
                ->function)(context, out, len);
}

static int restore(const struct library *library, void *context, const uint8_t *in, size_t len)
{
    return ((int (*)(void *, const uint8_t *, size_t))dispatched(library, OSSL_OP_DIGEST,
                                                                 "SHA2-256", DESERIALIZE)
                ->function)(context, in, len);
}

static void a_saved_state_holds_no_stale_input(void **state)
{
    struct direct_digest digest = direct_digest_new(*state, "SHA2-256");
    uint8_t saved[SAVED_BYTES], expected[SAVED_BYTES] = {0};
    /* The magic, two lengths, SHA-256's initial value, the count of bits and "abc". */
    from_hex(expected, sizeof expected,
             "5348413235367631"
             "2000000003000000"
             "67e6096a85ae67bb72f36e3c3af54fa57f520e518c68059babd9831f19cde05b"
             "1800000000000000"
             "616263");
    size_t len = sizeof saved - 1;
    assert_true(digest.init(digest.context, NULL) && digest.update(digest.context, message, 63));
    assert_true(digest.init(digest.context, NULL) &&
                digest.update(digest.context, (const uint8_t *)"abc", 3));
    assert_refused(save(*state, digest.context, saved, &len), PROV_R_OUTPUT_BUFFER_TOO_SMALL,
                   "fit");
    assert_true(save(*state, digest.context, NULL, &len) &&
                save(*state, digest.context, saved, &len));
    assert_int_equal(len, sizeof saved);
    assert_memory_equal(saved, expected, sizeof saved);
    digest.free(digest.context);
}

static void a_damaged_state_is_refused(void **state)
{
    struct direct_digest digest = direct_digest_new(*state, "SHA2-256");
    uint8_t saved[SAVED_BYTES + 1] = {0}, got[32], expected[32];
    size_t len = SAVED_BYTES;
    assert_true(digest.init(digest.context, NULL) && digest.update(digest.context, message, 100) &&
                save(*state, digest.context, saved, &len));
    for (size_t bit = 0; bit < 8 * 16; bit++) {
        saved[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(restore(*state, digest.context, saved, len), PROV_R_INVALID_DATA, "state");
        saved[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_refused(restore(*state, digest.context, saved, len + 1), PROV_R_INVALID_DATA, "state");

    assert_true(digest.final(digest.context, got, &(size_t){0}, 32) &&
                restore(*state, digest.context, saved, len) &&
                digest.update(digest.context, message + 100, 900) &&
                digest.final(digest.context, got, &len, 32));
    assert_true(EVP_Q_digest(NULL, "SHA2-256", "provider=default", message, 1000, expected, NULL));
    assert_memory_equal(got, expected, 32);
    digest.free(digest.context);
}

static const char *const fixed_names[SHORTHASH_COUNT] = {
    [AREION256_DM] = "AREION256-DM",         [AREION512_DM] = "AREION512-DM",
    [SIMPIRA256_DM] = "SIMPIRA256-DM",       [AREION_SHA256] = "7AREION-20SHA256",
    [SIMPIRA_SHA256] = "10SIMPIRA-30SHA256",
};

/* In two updates, with a copy between them. Returns what the final call does. */
static int hash_split(const EVP_MD *digest, size_t len, size_t split, uint8_t out[32])
{
    EVP_MD_CTX *first = EVP_MD_CTX_new(), *second = EVP_MD_CTX_new();
    assert_true(split % 2 || EVP_DigestInit_ex2(second, digest, NULL));
    assert_true(EVP_DigestInit_ex2(first, digest, NULL) &&
                EVP_DigestUpdate(first, message, split) && EVP_MD_CTX_copy_ex(second, first));
    EVP_MD_CTX_free(first);
    assert_true(EVP_DigestUpdate(second, message + split, len - split));
    int result = EVP_DigestFinal_ex(second, out, NULL);
    EVP_MD_CTX_free(second);
    return result;
}

static void short_hashes_take_their_own_length_only(void **state)
{
    for (enum shorthash hash = 0; hash < SHORTHASH_COUNT; hash++) {
        EVP_MD *digest = our_digest(*state, fixed_names[hash]);
        size_t wanted = shorthash_input_bytes(hash);
        uint8_t got[32], expected[32];
        assert_int_equal(EVP_MD_get_size(digest), 32);
        reference_shorthash(hash, message, expected);
        for (size_t split = 0; split <= wanted; split++) {
            assert_true(hash_split(digest, wanted, split, got));
            assert_memory_equal(got, expected, 32);
        }
        for (size_t len = 0; len < 330; len++)
            if (len != wanted)
                assert_refused(
                    hash_split(digest, len, len % 3 ? len / 2 : min_size(len, wanted), got),
                    PROV_R_INVALID_INPUT_LENGTH, wanted == 32 ? "-bytes 32" : "-bytes 64");
        EVP_MD_free(digest);
    }
}

static void areion_md_takes_any_length_below_its_limit(void **state)
{
    EVP_MD *digest = our_digest(*state, "AREION-MD");
    uint8_t got[32], expected[32];
    for (size_t len = 0; len < 100; len++) {
        reference_areion_md(message, len, expected);
        assert_true(hash_split(digest, len, random_below(len + 1), got));
        assert_memory_equal(got, expected, 32);
    }
    /* The update that passes the limit reads nothing. */
    assert_refused(hash_split(digest, 1 << 29, 1, got), PROV_R_INVALID_INPUT_LENGTH, "512 MiB");
    EVP_MD_free(digest);
}

/* golang-fips/openssl saves and restores a digest by reading and writing these structs. */
static void a_context_starts_as_openssls_own_struct(void **state)
{
    for (size_t split = 0; split < 200; split += 13) {
        uint8_t got[32], expected[32];
        struct direct_digest sha1 = direct_digest_new(*state, "SHA1"),
                             sha256 = direct_digest_new(*state, "SHA2-256");
        assert_true(sha1.init(sha1.context, NULL) && sha1.update(sha1.context, message, split));
        assert_true(sha256.init(sha256.context, NULL) &&
                    sha256.update(sha256.context, message, split));

        /* OpenSSL's own code takes each on for a while, and then ours finishes. */
        assert_true(SHA1_Update(sha1.context, message + split, 100));
        assert_true(SHA256_Update(sha256.context, message + split, 100));
        assert_true(sha1.final(sha1.context, got, &(size_t){0}, sizeof got));
        assert_memory_equal(got, SHA1(message, split + 100, expected), 20);
        assert_true(sha256.final(sha256.context, got, &(size_t){0}, sizeof got));
        assert_memory_equal(got, SHA256(message, split + 100, expected), 32);
        sha1.free(sha1.context);
        sha256.free(sha256.context);
    }
}

int main(void)
{
    random_bytes(message, sizeof message);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_hashes_take_their_own_length_only),
        cmocka_unit_test(areion_md_takes_any_length_below_its_limit),
        cmocka_unit_test(calls_out_of_order_are_refused),
        cmocka_unit_test(a_saved_state_holds_no_stale_input),
        cmocka_unit_test(a_context_starts_as_openssls_own_struct),
        cmocka_unit_test(a_damaged_state_is_refused),
    };
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
