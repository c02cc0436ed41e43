#include "provider/library.h"

#include <openssl/core_names.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/words.h"
#include "rules/host.h"

const char *module_path(void)
{
    const char *path = getenv("TRANCHE_MODULE");
    return path && *path ? path : BUILT_MODULE;
}

struct library library_open(const char *settings)
{
    int file = memfd_create("openssl.cnf", 0);
    assert_true(file >= 0);
    dprintf(file,
            "openssl_conf = init\n"
            "[init]\nproviders = providers\nalg_section = properties\n"
            "[properties]\ndefault_properties = ?provider=tranche\n"
            "[providers]\ndefault = stock\ntranche = tranche\n"
            "[stock]\nactivate = 1\n"
            "[tranche]\nmodule = %s\nactivate = 1\n%s\n",
            module_path(), settings);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    struct library library = {.context = OSSL_LIB_CTX_new()};
    assert_int_equal(OSSL_LIB_CTX_load_config(library.context, path), 1);
    close(file);
    assert_true(OSSL_PROVIDER_available(library.context, "tranche"));
    library.tranche = OSSL_PROVIDER_load(library.context, "tranche");
    assert_non_null(library.tranche);
    return library;
}

void library_close(struct library library)
{
    assert_true(OSSL_PROVIDER_unload(library.tranche));
    OSSL_LIB_CTX_free(library.context);
}

const char *build_info(const OSSL_PROVIDER *provider)
{
    char *text = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &text, 0),
                           OSSL_PARAM_END};
    assert_true(OSSL_PROVIDER_get_params(provider, params));
    assert_non_null(text);
    return text;
}

EVP_CIPHER *our_cipher(const struct library *library, const char *name)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library->context, name, NULL);
    assert_non_null(cipher);
    assert_ptr_equal(EVP_CIPHER_get0_provider(cipher), library->tranche);
    return cipher;
}

EVP_MD *our_digest(const struct library *library, const char *name)
{
    EVP_MD *digest = EVP_MD_fetch(library->context, name, NULL);
    assert_non_null(digest);
    assert_ptr_equal(EVP_MD_get0_provider(digest), library->tranche);
    return digest;
}

bool stock_has(const struct cipher_row *row)
{
    char name[NAME_BYTES];
    ERR_set_mark();
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, first_name(name, row->names), "provider=default");
    ERR_pop_to_mark();
    EVP_CIPHER_free(cipher);
    return cipher;
}

EVP_CIPHER *stock_cipher(const char *name)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, "provider=default");
    assert_non_null(cipher);
    return cipher;
}

EVP_MD *stock_digest(const char *name)
{
    EVP_MD *digest = EVP_MD_fetch(NULL, name, "provider=default");
    assert_non_null(digest);
    return digest;
}

EVP_CIPHER_CTX *context_for(EVP_CIPHER *cipher, bool encrypting)
{
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    assert_true(EVP_CipherInit_ex2(context, cipher, NULL, NULL, encrypting, NULL));
    EVP_CIPHER_free(cipher);
    return context;
}

const OSSL_DISPATCH *dispatched(const struct library *library, int operation, const char *name,
                                int id)
{
    const OSSL_ALGORITHM *algorithm =
        OSSL_PROVIDER_query_operation(library->tranche, operation, &(int){0});
    while (algorithm->algorithm_names &&
           !word_is_among((struct word){name, strlen(name)}, algorithm->algorithm_names))
        algorithm++;
    assert_non_null(algorithm->algorithm_names);
    const OSSL_DISPATCH *row = algorithm->implementation;
    while (row->function_id && row->function_id != id)
        row++;
    assert_int_equal(row->function_id, id);
    return row;
}

struct direct_cipher direct_cipher_new(const struct library *library, const char *name)
{
#define FUNCTION(type, id) \
    OSSL_FUNC_cipher_##type(dispatched(library, OSSL_OP_CIPHER, name, OSSL_FUNC_CIPHER_##id))
    return (struct direct_cipher){
        .context = FUNCTION(newctx, NEWCTX)(OSSL_PROVIDER_get0_provider_ctx(library->tranche)),
        .encrypt_init = FUNCTION(encrypt_init, ENCRYPT_INIT),
        .decrypt_init = FUNCTION(decrypt_init, DECRYPT_INIT),
        .update = FUNCTION(update, UPDATE),
        .final = FUNCTION(final, FINAL),
        .get_params = FUNCTION(get_ctx_params, GET_CTX_PARAMS),
        .free = FUNCTION(freectx, FREECTX),
    };
}

void assert_refused(int result, int code, const char *words)
{
    assert_true(result <= 0);
    const char *detail = "";
    unsigned long error = ERR_peek_error_data(&detail, NULL);
    if (!strstr(detail, "tranche: ") || !strstr(detail, words))
        fail_msg("expected \"%s\", but the error is %lx \"%s\"", words, error, detail);
    assert_int_equal(ERR_GET_LIB(error), ERR_LIB_PROV);
    assert_int_equal(ERR_GET_REASON(error), code);
    ERR_clear_error();
}

void assert_refused_quietly(int result)
{
    assert_true(result <= 0);
    assert_int_equal(ERR_peek_error(), 0);
}

const struct tier tiers[TIER_COUNT] = {
    {"native", "", 0},
    {"vaes-256", "avx512", CPU_VAES | CPU_VCLMUL},
    {"vaes-without-vclmul", "vclmul", CPU_VAES | CPU_CLMUL},
    {"aesni", "avx512,vaes,vclmul,sha", CPU_AES | CPU_CLMUL | CPU_AVX2},
    {"aesni-sse", "avx2", CPU_AES | CPU_CLMUL | CPU_SSSE3},
    {"no-clmul-avx2", "clmul,vaes,avx512", CPU_AES | CPU_AVX2},
    {"no-clmul-sse2", "clmul,ssse3", CPU_AES},
    {"clmul-without-aes", "aes", CPU_CLMUL},
    {"bitsliced-512", "aes,clmul,sha", CPU_AVX512},
    {"bitsliced-256", "aes,clmul,avx512", CPU_AVX2},
    {"bitsliced-ssse3", "aes,clmul,sha,avx2", CPU_SSSE3},
    {"bitsliced-128", "aes,clmul,sha,ssse3", CPU_SIMD},
    {"portable", "simd", 0},
};

bool tier_runs_here(const struct tier *tier)
{
    return (tier->needs & ~cpu_usable(NULL)) == 0;
}

void assert_kernels(const char *description, const struct tier *tier)
{
    char expected[512] = "";
    const bool is_engine = strncmp(description, "Tranche ", 8) == 0;
    for (size_t i = 0; i < (is_engine ? FAMILY_TRIVIUM : FAMILY_COUNT); i++) {
        const struct kernel *best = kernel_families[i]->kernels;
        while (best < kernel_families[i]->kernels + kernel_families[i]->count &&
               !kernel_runs_on(best, cpu_usable(tier->disable)))
            best++;
        size_t used = strlen(expected);
        snprintf(expected + used, sizeof expected - used, "%s%s=%s", i ? " " : "",
                 kernel_families[i]->name,
                 best < kernel_families[i]->kernels + kernel_families[i]->count ? best->name
                                                                                : "separate");
    }
    if (!strstr(description, expected) || strstr(description, "failed=") ||
        strstr(description, "=none"))
        fail_msg("%s: expected \"%s\" in \"%s\"", tier->name, expected, description);
}

struct library library_open_tier(const struct tier *tier)
{
    char settings[128];
    snprintf(settings, sizeof settings, "algorithms = all\ndisable = %s", tier->disable);
    struct library library = library_open(settings);
    assert_kernels(build_info(library.tranche), tier);
    return library;
}

static const struct tier *current_tier;
static struct library current_library;

static int open_current(void **state)
{
    current_library = library_open_tier(current_tier);
    print_message("%s: %s\n", current_tier->name, build_info(current_library.tranche));
    *state = &current_library;
    return 0;
}

static int close_current(void **state)
{
    (void)state;
    library_close(current_library);
    return 0;
}

static void tier_is_skipped(void **state)
{
    (void)state;
    skip();
}

int run_on_each_tier(const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (current_tier = tiers; current_tier < tiers + TIER_COUNT; current_tier++) {
        const char *name = current_tier->name;
        const struct CMUnitTest skipped = {.name = name, .test_func = tier_is_skipped};
        failures += tier_runs_here(current_tier)
                        ? _cmocka_run_group_tests(name, tests, count, open_current, close_current)
                        : _cmocka_run_group_tests(name, &skipped, 1, NULL, NULL);
    }
    return failures;
}
