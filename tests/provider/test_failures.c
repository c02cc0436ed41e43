/*
 * No memory, no randomness and broken kernels. The provider is linked into this program, with its
 * calls to four functions diverted here by the linker; libcrypto's own calls are not.
 */
#include <errno.h>
#include <openssl/prov_ssl.h>
#include <openssl/proverr.h>
#include <openssl/rand.h>
#include <stdlib.h>
#include <sys/types.h>

#include "block/aes/aes.h"
#include "modes/gcm_kernel.h"
#include "provider/sequence.h"
#include "sha/sha.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_aligned_alloc(size_t unit, size_t size),
    *__wrap_aligned_alloc(size_t unit, size_t size);
ssize_t __real_getrandom(void *bytes, size_t len, unsigned flags);
ssize_t __wrap_getrandom(void *bytes, size_t len, unsigned flags);
struct kernel_pick __real_kernel_pick(const struct kernel_family *family, cpu_features features,
                                      struct scratch *scratch);
struct kernel_pick __wrap_kernel_pick(const struct kernel_family *family, cpu_features features,
                                      struct scratch *scratch);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool no_memory;
static size_t allocations;

void *__wrap_malloc(size_t size)
{
    allocations++;
    return no_memory ? NULL : __real_malloc(size);
}

void *__wrap_aligned_alloc(size_t unit, size_t size)
{
    return no_memory ? NULL : __real_aligned_alloc(unit, size);
}

static int getrandom_error; /* For the next call only. */

ssize_t __wrap_getrandom(void *bytes, size_t len, unsigned flags)
{
    if (!getrandom_error)
        return __real_getrandom(bytes, len, flags);
    errno = getrandom_error;
    getrandom_error = 0;
    return -1;
}

/* The broken family's first `broken_count` kernels that run here get one bit wrong. */
static const struct kernel_family *broken_family;
static size_t broken_count;
static const void *sound_ops;

static void wrong_ctr32(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                        size_t blocks)
{
    ((const struct block_ops *)sound_ops)->ctr32(state, counter, in, out, blocks);
    out[blocks * LANE_BYTES - 1] ^= 1;
}

static void wrong_absorb(void *state, uint8_t hash[16], const uint8_t *data, size_t blocks)
{
    ((const struct ghash_ops *)sound_ops)->absorb(state, hash, data, blocks);
    hash[0] ^= 1;
}

static void wrong_finish(void *state, struct gcm_message *message)
{
    ((const struct gcm_ops *)sound_ops)->finish(state, message);
    message->tag[15] ^= 1;
}

static void wrong_compress(uint32_t h[8], const uint8_t *data, size_t blocks, uint8_t *digest)
{
    ((const struct sha_ops *)sound_ops)->compress(h, data, blocks, digest);
    h[4] ^= 1;
}

static bool tested_with_a_fault(const void *ops, struct scratch *scratch)
{
    union {
        struct block_ops aes;
        struct ghash_ops ghash;
        struct gcm_ops gcm;
        struct sha_ops sha;
    } wrong;
    if (broken_count == 0)
        return broken_family->gives_known_answers(ops, scratch);
    broken_count--;
    sound_ops = ops;
    if (broken_family == &aes_family) {
        wrong.aes = *(const struct block_ops *)ops;
        wrong.aes.ctr32 = wrong_ctr32;
    } else if (broken_family == &ghash_family) {
        wrong.ghash = *(const struct ghash_ops *)ops;
        wrong.ghash.absorb = wrong_absorb;
    } else if (broken_family == &gcm_family) {
        wrong.gcm = *(const struct gcm_ops *)ops;
        wrong.gcm.finish = wrong_finish;
    } else {
        wrong.sha = *(const struct sha_ops *)ops;
        wrong.sha.compress = wrong_compress;
    }
    return broken_family->gives_known_answers(&wrong, scratch);
}

struct kernel_pick __wrap_kernel_pick(const struct kernel_family *family, cpu_features features,
                                      struct scratch *scratch)
{
    static struct kernel_family altered;
    if (family != broken_family)
        return __real_kernel_pick(family, features, scratch);
    altered = *family;
    altered.gives_known_answers = tested_with_a_fault;
    return __real_kernel_pick(&altered, features, scratch);
}

static struct library load(void)
{
    struct library library = {.context = OSSL_LIB_CTX_new()};
    assert_true(OSSL_PROVIDER_add_builtin(library.context, "tranche", OSSL_provider_init));
    library.tranche = OSSL_PROVIDER_load(library.context, "tranche");
    return library;
}

/* With no default provider, so that random bytes come from getrandom(). */
static int open_library(void **state)
{
    static struct library library;
    setenv("TRANCHE_DISABLE", "aes", 1);
    library = load();
    unsetenv("TRANCHE_DISABLE");
    *state = &library;
    return !library.tranche;
}

static int close_library(void **state)
{
    library_close(*(struct library *)*state);
    return 0;
}

static void loading_without_memory_fails(void **state)
{
    (void)state;
    no_memory = true;
    struct library library = load();
    no_memory = false;
    assert_null(library.tranche);
    ERR_clear_error();
    OSSL_LIB_CTX_free(library.context);
}

static void assert_out_of_memory(int result)
{
    no_memory = false;
    assert_refused(result, ERR_R_MALLOC_FAILURE, "out of memory");
}

static void each_cipher_without_memory(EVP_CIPHER *cipher, void *count)
{
    uint8_t text[1000 + 2 * LANE_BYTES] = {0}, key[EVP_MAX_KEY_LENGTH] = {1};
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new(), *copy = EVP_CIPHER_CTX_new();
    no_memory = true;
    assert_out_of_memory(EVP_EncryptInit_ex2(context, cipher, text, text, NULL));

    allocations = 0;
    assert_true(EVP_EncryptInit_ex2(context, cipher, key, text, NULL) &&
                EVP_EncryptUpdate(context, text, &(int){0}, text, 1000) &&
                EVP_EncryptFinal_ex(context, text + 1000, &(int){0}));
    assert_int_equal(allocations, 1);

    no_memory = true;
    assert_out_of_memory(EVP_CIPHER_CTX_copy(copy, context));
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_CTX_free(copy);
    ++*(size_t *)count;
}

static void each_digest_without_memory(EVP_MD *digest, void *count)
{
    uint8_t text[64] = {0};
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    no_memory = true;
    assert_out_of_memory(EVP_DigestInit_ex2(context, digest, NULL));

    allocations = 0;
    assert_true(EVP_DigestInit_ex2(context, digest, NULL) &&
                EVP_DigestUpdate(context, text, (size_t)EVP_MD_get_block_size(digest)));
    no_memory = true;
    assert_out_of_memory(EVP_MD_CTX_copy_ex(copy, context));
    assert_true(EVP_DigestFinal_ex(context, text, NULL));
    assert_int_equal(allocations, 2);
    EVP_MD_CTX_free(context);
    EVP_MD_CTX_free(copy);
    ++*(size_t *)count;
}

static void every_context_is_one_allocation_that_may_fail(void **state)
{
    const struct library *library = *state;
    size_t ciphers = 0, digests = 0;
    EVP_CIPHER_do_all_provided(library->context, each_cipher_without_memory, &ciphers);
    EVP_MD_do_all_provided(library->context, each_digest_without_memory, &digests);
    assert_int_equal(ciphers, cipher_count);
    assert_int_equal(digests, DIGEST_COUNT);
}

static int draw_an_iv(EVP_CIPHER_CTX *context)
{
    uint8_t text[16] = {0};
    return EVP_EncryptUpdate(context, text, &(int){0}, text, sizeof text);
}

static int read_the_iv(EVP_CIPHER_CTX *context)
{
    return EVP_CIPHER_CTX_get_original_iv(context, (uint8_t[12]){0}, 12);
}

static int draw_a_tls_nonce(EVP_CIPHER_CTX *context)
{
    return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_IV_FIXED, 4, (uint8_t[4]){0});
}

static int open_a_cbc_record(EVP_CIPHER_CTX *context)
{
    uint8_t record[64] = {0};
    OSSL_PARAM params[] = {OSSL_PARAM_int("tls-version", &(int){TLS1_2_VERSION}),
                           OSSL_PARAM_size_t("tls-mac-size", &(size_t){20}), OSSL_PARAM_END};
    assert_true(EVP_CIPHER_CTX_set_params(context, params));
    return EVP_DecryptUpdate(context, record, &(int){0}, record, sizeof record);
}

static void nothing_goes_ahead_without_randomness(void **state)
{
    int (*const uses[])(EVP_CIPHER_CTX *) = {draw_an_iv, read_the_iv, draw_a_tls_nonce,
                                             open_a_cbc_record};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        bool gcm = uses[i] != open_a_cbc_record;
        EVP_CIPHER_CTX *context =
            context_for(our_cipher(*state, gcm ? "AES-128-GCM" : "AES-128-CBC"), gcm);
        assert_true(EVP_CipherInit_ex2(context, NULL, (uint8_t[16]){0}, NULL, -1, NULL));
        for (int attempt = 0; attempt < 2; attempt++) {
            getrandom_error = ENOSYS;
            assert_refused(uses[i](context), PROV_R_ERROR_RETRIEVING_ENTROPY, "random generator");
        }
        getrandom_error = EINTR;
        assert_int_equal(uses[i](context), 1);
        assert_int_equal(getrandom_error, 0);
        EVP_CIPHER_CTX_free(context);
    }
}

static struct library load_broken(const struct kernel_family *family, size_t count)
{
    broken_family = family;
    broken_count = count;
    struct library library = load();
    assert_non_null(library.tranche);
    build_info(library.tranche); /* This makes it pick. */
    broken_family = NULL;
    return library;
}

static void a_broken_kernel_is_passed_over(void **state)
{
    (void)state;
    const struct kernel_family *families[] = {&aes_family, &ghash_family, &gcm_family, &sha1_family,
                                              &sha256_family};
    if (cpu_usable(NULL) & CPU_FOREIGN_AES || !(cpu_usable(NULL) & CPU_SIMD))
        skip(); /* There is nothing to fall back on. */
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const struct kernel *best =
            __real_kernel_pick(families[i], cpu_usable(NULL), &(struct scratch){0}).kernel;
        if (!best)
            continue;
        struct library library = load_broken(families[i], 1);
        char picked[64], failed[64];
        snprintf(picked, sizeof picked, "%s=%s ", families[i]->name, best->name);
        snprintf(failed, sizeof failed, "failed=%s/%s ", families[i]->name, best->name);
        assert_null(strstr(build_info(library.tranche), picked));
        assert_non_null(strstr(build_info(library.tranche), failed));
        compare_seeded(compare_gcm, (struct subject){.library = &library}, 10);
        compare_seeded(compare_digests, (struct subject){.library = &library}, 10);
        library_close(library);
    }
}

/* A provider that failed to load would be replaced by the default one, in silence. */
static void with_no_kernel_left_only_that_algorithm_fails(void **state)
{
    (void)state;
    setenv("TRANCHE_DISABLE", "aes", 1);
    struct library no_sha = load_broken(&sha256_family, SIZE_MAX);
    struct library no_aes = load_broken(&aes_family, SIZE_MAX);
    unsetenv("TRANCHE_DISABLE");
    assert_non_null(strstr(build_info(no_sha.tranche), "sha256=none failed=sha256/"));
    assert_non_null(strstr(build_info(no_aes.tranche), "aes=none failed=aes/"));
    assert_non_null(strstr(build_info(no_aes.tranche), "gcm=none"));

    uint8_t digest[32];
    assert_refused(EVP_Q_digest(no_sha.context, "SHA256", NULL, "", 0, digest, NULL),
                   PROV_R_SELF_TEST_KAT_FAILURE, "self-test");
    compare_seeded(compare_gcm, (struct subject){.library = &no_sha}, 10);

    const char *names[] = {"AES-128-GCM", "AES-128-CTR", "AES-128-ECB", "AES-128-CBC"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        EVP_CIPHER *cipher = our_cipher(&no_aes, names[i]);
        EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
        assert_refused(EVP_EncryptInit_ex2(context, cipher, NULL, NULL, NULL),
                       PROV_R_SELF_TEST_KAT_FAILURE, "self-test");
        EVP_CIPHER_CTX_free(context);
        EVP_CIPHER_free(cipher);
    }
    compare_seeded(compare_digests, (struct subject){.library = &no_aes}, 10);
    library_close(no_sha);
    library_close(no_aes);
}

static void the_random_generator_runs_on_our_aes(void **state)
{
    (void)state;
    setenv("TRANCHE_DISABLE", "aes", 1);
    struct library no_aes = load_broken(&aes_family, SIZE_MAX);
    unsetenv("TRANCHE_DISABLE");
    OSSL_PROVIDER *stock = OSSL_PROVIDER_load(no_aes.context, "default");
    assert_true(EVP_set_default_properties(no_aes.context, "?provider=tranche"));
    assert_refused(RAND_bytes_ex(no_aes.context, &(uint8_t){0}, 1, 0), PROV_R_SELF_TEST_KAT_FAILURE,
                   "self-test");
    OSSL_PROVIDER_unload(stock);
    library_close(no_aes);
}

static void a_family_is_tested_when_first_used_and_only_then(void **state)
{
    (void)state;
    broken_family = &sha1_family;
    broken_count = 1;
    uint8_t digest[32];
    setenv("TRANCHE_DISABLE", "aes", 1);
    struct library library = load();
    unsetenv("TRANCHE_DISABLE");
    assert_true(EVP_Q_digest(library.context, "AREION-MD", NULL, "", 0, digest, NULL));
    assert_int_equal(broken_count, 1);

    no_memory = true;
    assert_out_of_memory(EVP_Q_digest(library.context, "SHA1", NULL, "", 0, digest, NULL));
    assert_int_equal(broken_count, 1);
    build_info(library.tranche);
    assert_int_equal(broken_count, 0);
    broken_family = NULL;
    library_close(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_without_memory_fails),
        cmocka_unit_test(every_context_is_one_allocation_that_may_fail),
        cmocka_unit_test(nothing_goes_ahead_without_randomness),
        cmocka_unit_test(the_random_generator_runs_on_our_aes),
        cmocka_unit_test(a_family_is_tested_when_first_used_and_only_then),
        cmocka_unit_test(a_broken_kernel_is_passed_over),
        cmocka_unit_test(with_no_kernel_left_only_that_algorithm_fails),
    };
    return cmocka_run_group_tests(tests, open_library, close_library);
}
