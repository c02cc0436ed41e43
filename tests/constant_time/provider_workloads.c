#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/prov_ssl.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "workloads.h"

/* A call that must give this result. */
#define EXPECT(result, call)      \
    do {                          \
        int got;                  \
        WATCHED(got = (call));    \
        REQUIRE(got == (result)); \
    } while (0)

enum { TAG_BYTES = 16, NONCE_BYTES = 8, TLS_HEADER_BYTES = 13, LONG_BYTES = 1657 };

static uint8_t *const key = buffers.key, *const in = buffers.in, *const out = buffers.out;
static const uint8_t public_iv[LANE_BYTES] = {1, 2, 3};

/* It holds one provider alone, so nothing else can serve a call. */
static OSSL_LIB_CTX *library;

static void new_library(void)
{
    OSSL_LIB_CTX_free(library);
    library = OSSL_LIB_CTX_new();
    REQUIRE(library);
    ERR_clear_error(); /* The queue is allocated on first use, which would be watched. */
}

void load_stock(void)
{
    new_library();
    REQUIRE(OSSL_PROVIDER_load(library, "default"));
}

static void require_picked(const struct kernel_family *family, const struct kernel *kernel)
{
    const char *picks;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &picks, 0),
                           OSSL_PARAM_END};
    REQUIRE(OSSL_PROVIDER_available(library, "tranche"));
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(library, "tranche");
    REQUIRE(provider && OSSL_PROVIDER_get_params(provider, params));

    char all[2048], wanted[64];
    snprintf(all, sizeof all, " %s ", picks);
    snprintf(wanted, sizeof wanted, " %s=%s ", family->name, kernel->name);
    if (!strstr(all, wanted))
        fprintf(stderr, "wanted%sbut the provider has %s\n", wanted, picks);
    REQUIRE(strstr(all, wanted));
    OSSL_PROVIDER_unload(provider);
}

void load_tranche(const struct kernel_family *family, const struct kernel *kernel)
{
    static const char *const switches[] = {"simd", "ssse3", "avx2",   "avx512", "aes",
                                           "vaes", "clmul", "vclmul", "sha"};
    int config = memfd_create("openssl.cnf", 0);
    dprintf(config,
            "openssl_conf = init\n[init]\nproviders = providers\n[providers]\ntranche = tranche\n"
            "[tranche]\nmodule = %s\nactivate = 1\nalgorithms = all\ndisable = ,",
            BUILT_MODULE);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (!(cpu_parse_disable(switches[i], "switches", stderr) & kernel->needs))
            dprintf(config, " %s", switches[i]);

    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", config);
    unsetenv("TRANCHE_DISABLE");
    new_library();
    REQUIRE(OSSL_LIB_CTX_load_config(library, path));
    close(config);
    require_picked(family, kernel);
}

/* Keyed from `key`, with no IV yet. */
static EVP_CIPHER_CTX *keyed(const char *name, bool encrypting)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, name, NULL);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    REQUIRE(cipher && context && EVP_CipherInit_ex2(context, cipher, NULL, NULL, encrypting, NULL));
    EVP_CIPHER_free(cipher);
    EXPECT(1, EVP_CipherInit_ex2(context, NULL, key, NULL, -1, NULL));
    return context;
}

static void set_iv(EVP_CIPHER_CTX *context, const uint8_t *iv)
{
    EXPECT(1, EVP_CipherInit_ex2(context, NULL, NULL, iv, -1, NULL));
}

static void control(EVP_CIPHER_CTX *context, int command, size_t len, void *bytes)
{
    EXPECT(true, EVP_CIPHER_CTX_ctrl(context, command, (int)len, bytes) > 0);
}

/* In three calls, which leave a block open and then go on with it. Returns the bytes written. */
static size_t update(EVP_CIPHER_CTX *context, uint8_t *to, const uint8_t *from, size_t len)
{
    const size_t ends[] = {min_size(len, 5), min_size(len, 37), len};
    size_t written = 0;
    for (size_t i = 0, at = 0; i < COUNT_OF(ends); at = ends[i++]) {
        int step;
        EXPECT(1, EVP_CipherUpdate(context, to ? to + written : NULL, &step, from + at,
                                   (int)(ends[i] - at)));
        written += (size_t)step;
    }
    return written;
}

static size_t finish(EVP_CIPHER_CTX *context, uint8_t *to, int result)
{
    int len;
    EXPECT(result, EVP_CipherFinal_ex(context, to, &len));
    return (size_t)len;
}

static void copy_and_free(EVP_CIPHER_CTX *context)
{
    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    EXPECT(1, EVP_CIPHER_CTX_copy(copy, context));
    WATCHED(EVP_CIPHER_CTX_free(copy));
    WATCHED(EVP_CIPHER_CTX_free(context));
    all_contexts_freed();
}

static void round_trip(const char *name, size_t len)
{
    draw_key(key, EVP_MAX_KEY_LENGTH);
    draw_data(in, len);
    for (int encrypting = 1; encrypting >= 0; encrypting--) {
        EVP_CIPHER_CTX *context = keyed(name, encrypting);
        uint8_t *to = encrypting ? out : out + BUFFER_BYTES / 2;
        set_iv(context, public_iv);
        len = update(context, to, encrypting ? in : out, len);
        len += finish(context, to + len, 1);
        REQUIRE(seems_secret(to, len));
        copy_and_free(context);
    }
}

/* With a MAC, the length of the content is secret, and so is whether the padding was right. */
static void tls_cbc_record(unsigned version, size_t mac_len)
{
    enum { PLAIN_BYTES = 320, RECORD_BYTES = LANE_BYTES + PLAIN_BYTES };
    OSSL_PARAM tls[] = {OSSL_PARAM_uint(OSSL_CIPHER_PARAM_TLS_VERSION, &version),
                        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_TLS_MAC_SIZE, &mac_len),
                        OSSL_PARAM_END};
    EVP_CIPHER_CTX *sender = keyed("AES-128-CBC", true), *receiver = keyed("AES-128-CBC", false);
    int len;
    draw_data(out, RECORD_BYTES);
    if (mac_len) {
        draw_tls_cbc_record(out + LANE_BYTES, PLAIN_BYTES, mac_len);
        mark_secret(out, RECORD_BYTES);
        REQUIRE(EVP_CipherUpdate(sender, out, &len, out, RECORD_BYTES));
    } else {
        EXPECT(1, EVP_CIPHER_CTX_set_params(sender, tls));
        EXPECT(1, EVP_CipherUpdate(sender, out, &len, out, RECORD_BYTES - 5));
    }
    EXPECT(1, EVP_CIPHER_CTX_set_params(receiver, tls));
    EXPECT(1, EVP_CipherUpdate(receiver, out, &len, out, RECORD_BYTES));
    WATCHED(EVP_CIPHER_CTX_free(sender));
    WATCHED(EVP_CIPHER_CTX_free(receiver));
    all_contexts_freed();
}

void evp_aes_work(const struct kernel *kernel)
{
    (void)kernel;
    round_trip("AES-128-CTR", LONG_BYTES);
    round_trip("AES-192-ECB", 700);
    round_trip("AES-256-CBC", 100);
    tls_cbc_record(TLS1_2_VERSION, 0);
    tls_cbc_record(TLS1_2_VERSION, 32);
}

void evp_trivium_work(const struct kernel *kernel)
{
    (void)kernel;
    round_trip("TRIVIUM", 300);
}

/* Where a forgery differs from the true tag is a secret too. */
static void forge(uint8_t tag[TAG_BYTES])
{
    tag[check.varies_data ? trial % TAG_BYTES : 0] ^= 1;
}

static void gcm_message(const char *name, size_t iv_len, size_t aad_len, size_t len, bool forged)
{
    uint8_t *tag = out + len, *opened = out + BUFFER_BYTES / 2;
    draw_key(key, EVP_MAX_KEY_LENGTH);
    draw_data(in, iv_len + aad_len + len);
    for (int encrypting = 1; encrypting >= 0; encrypting--) {
        EVP_CIPHER_CTX *context = keyed(name, encrypting);
        control(context, EVP_CTRL_AEAD_SET_IVLEN, iv_len, NULL);
        set_iv(context, in);
        update(context, NULL, in + iv_len, aad_len);
        if (encrypting) {
            update(context, out, in + iv_len + aad_len, len);
            finish(context, tag, 1);
            control(context, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag);
            REQUIRE(seems_secret(out, len + TAG_BYTES));
        } else {
            if (forged)
                forge(tag);
            update(context, opened, out, len);
            control(context, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag);
            finish(context, opened + len, !forged);
        }
        copy_and_free(context);
    }
}

/* TLS 1.2, where the provider handles the whole record in place. */
static void tls_gcm_record(size_t payload_len, bool forged)
{
    size_t record_len = NONCE_BYTES + payload_len + TAG_BYTES;
    uint8_t *record = out;
    draw_data(record + NONCE_BYTES, payload_len);
    for (int encrypting = 1; encrypting >= 0; encrypting--) {
        size_t announced = encrypting ? record_len - TAG_BYTES : record_len;
        uint8_t header[TLS_HEADER_BYTES] = {[11] = (uint8_t)(announced >> 8), (uint8_t)announced};
        int len;
        EVP_CIPHER_CTX *context = keyed("AES-128-GCM", encrypting);
        control(context, EVP_CTRL_GCM_SET_IV_FIXED, (size_t)-1, in);
        control(context, EVP_CTRL_AEAD_TLS1_AAD, sizeof header, header);
        EXPECT(encrypting || !forged,
               EVP_CipherUpdate(context, record, &len, record, (int)record_len));
        WATCHED(EVP_CIPHER_CTX_free(context));
        all_contexts_freed();
        if (forged)
            forge(record + record_len - TAG_BYTES);
    }
}

void evp_gcm_work(const struct kernel *kernel)
{
    (void)kernel;
    gcm_message("AES-128-GCM", 12, 13, LONG_BYTES, false);
    gcm_message("AES-192-GCM", 1, 100, 70, true);
    gcm_message("AES-256-GCM", 29, 3, 0, false);
    tls_gcm_record(50, false);
    tls_gcm_record(50, true);
}

static void digest(const char *name, size_t len)
{
    EVP_MD *md = EVP_MD_fetch(library, name, NULL);
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    unsigned digest_len;
    draw_key(key, len);
    REQUIRE(md && context && copy && EVP_DigestInit_ex2(context, md, NULL));
    EXPECT(1, EVP_DigestUpdate(context, key, 5));
    EXPECT(1, EVP_DigestUpdate(context, key + 5, len - 5));
    EXPECT(1, EVP_MD_CTX_copy_ex(copy, context));
    EXPECT(1, EVP_DigestFinal_ex(copy, out, &digest_len));
    REQUIRE(seems_secret(out, digest_len));
    WATCHED(EVP_MD_CTX_free(copy));
    WATCHED(EVP_MD_CTX_free(context));
    all_contexts_freed();
    EVP_MD_free(md);
}

void evp_sha1_work(const struct kernel *kernel)
{
    (void)kernel;
    digest("SHA1", 250);
}

void evp_sha256_work(const struct kernel *kernel)
{
    (void)kernel;
    digest("SHA2-224", 30);
    digest("SHA2-256", 250);
}

void evp_shorthash_work(const struct kernel *kernel)
{
    (void)kernel;
    digest("AREION256-DM", 32);
    digest("AREION512-DM", 64);
    digest("AREION-MD", 125);
    digest("SIMPIRA256-DM", 32);
    digest("7AREION-20SHA256", 32);
    digest("10SIMPIRA-30SHA256", 32);
}
