/* Digests through EVP, and what OpenSSL builds on digests and ciphers. */
#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include "evp_work.h"

/* Anything that makes a short result of `count` inputs. */
struct hasher {
    struct runner runner;
    const uint8_t *data;
    size_t len, count;
    uint8_t *out;
    const EVP_MD *md;
    ENGINE *engine;
    EVP_MD_CTX *md_ctx;
    EVP_MAC_CTX *mac;
    EVP_KDF_CTX *kdf;
    OSSL_LIB_CTX *library;
};

static struct hasher *new_hasher(const struct task *task, void (*step)(struct runner *),
                                 size_t result_len)
{
    struct hasher *self = allocate(sizeof *self);
    self->len = task->sizes[0];
    self->count = task->count;
    self->data = test_data(self->len * self->count, task->offset);
    self->out = allocate(result_len);
    self->runner = (struct runner){step, self->out, result_len, NULL};
    return self;
}

static void digest(struct runner *runner)
{
    struct hasher *self = (struct hasher *)runner;
    uint8_t *out = self->out;
    for (size_t i = 0; i < self->count; i++) {
        unsigned written;
        REQUIRE(EVP_Digest(self->data + i * self->len, self->len, out, &written, self->md,
                           self->engine));
        out += written;
    }
}

/* Each digest is the next input, and the context is kept. */
static void chain(struct runner *runner)
{
    struct hasher *self = (struct hasher *)runner;
    for (size_t i = 0; i < self->count; i++) {
        REQUIRE(EVP_DigestInit_ex(self->md_ctx, self->md, self->engine));
        REQUIRE(EVP_DigestUpdate(self->md_ctx, self->out, runner->result_len));
        REQUIRE(EVP_DigestFinal_ex(self->md_ctx, self->out, NULL));
    }
}

struct runner *prepare_evp_digest(const struct task *task, const EVP_MD *md, ENGINE *engine)
{
    size_t digest_len = (size_t)EVP_MD_get_size(md);
    struct hasher *self = same(task->operation, "chain")
                              ? new_hasher(task, chain, digest_len)
                              : new_hasher(task, digest, task->count * digest_len);
    REQUIRE(self->md_ctx = EVP_MD_CTX_new());
    self->md = md;
    self->engine = engine;
    return &self->runner;
}

static void mac(struct runner *runner)
{
    struct hasher *self = (struct hasher *)runner;
    size_t written;
    REQUIRE(EVP_MAC_init(self->mac, NULL, 0, NULL));
    REQUIRE(EVP_MAC_update(self->mac, self->data, self->len));
    REQUIRE(EVP_MAC_final(self->mac, self->out, &written, EVP_MAX_MD_SIZE));
}

struct runner *prepare_mac(const struct task *task, OSSL_LIB_CTX *library)
{
    struct hasher *self = new_hasher(task, mac, EVP_MAX_MD_SIZE);
    bool cmac = same(task->operation, "cmac");
    size_t key_len = cmac ? number_after("aes-", task->algorithm) / 8 : 32;
    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(cmac ? OSSL_MAC_PARAM_CIPHER : OSSL_MAC_PARAM_DIGEST,
                                         (char *)task->algorithm, 0),
        OSSL_PARAM_END,
    };
    REQUIRE(self->mac = EVP_MAC_CTX_new(EVP_MAC_fetch(library, task->operation, NULL)));
    REQUIRE(EVP_MAC_init(self->mac, test_data(key_len, 0), key_len, params));
    return &self->runner;
}

static void derive(struct runner *runner)
{
    struct hasher *self = (struct hasher *)runner;
    REQUIRE(EVP_KDF_derive(self->kdf, self->out, runner->result_len, NULL) > 0);
}

/* HKDF ignores the count of iterations. */
struct runner *prepare_kdf(const struct task *task, OSSL_LIB_CTX *library)
{
    struct hasher *self = new_hasher(task, derive, task->sizes[0]);
    uint8_t *secret = test_data(32, 0);
    const char *secret_name =
        same(task->operation, "hkdf") ? OSSL_KDF_PARAM_KEY : OSSL_KDF_PARAM_PASSWORD;
    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)task->algorithm, 0),
        OSSL_PARAM_octet_string(secret_name, secret, 32),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_SALT, secret, 16),
        OSSL_PARAM_size_t(OSSL_KDF_PARAM_ITER, &self->count),
        OSSL_PARAM_END,
    };
    REQUIRE(self->kdf = EVP_KDF_CTX_new(EVP_KDF_fetch(library, task->operation, NULL)));
    REQUIRE(EVP_KDF_CTX_set_params(self->kdf, params));
    return &self->runner;
}

static void draw(struct runner *runner)
{
    struct hasher *self = (struct hasher *)runner;
    REQUIRE(RAND_bytes_ex(self->library, self->out, self->len, 0) > 0);
}

struct runner *prepare_rand(const struct task *task, OSSL_LIB_CTX *library)
{
    struct hasher *self = new_hasher(task, draw, task->sizes[0]);
    self->library = library;
    self->runner.result_len = 0; /* Random bytes cannot be compared. */
    return &self->runner;
}
