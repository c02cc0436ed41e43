/* The contenders that OpenSSL loads: its default provider, another provider, and an engine. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/core_names.h>
#include <openssl/engine.h>
#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/provider.h>
#include <openssl/rand.h>

#include "timer.h"
#include "tls.h"

static const struct {
    const char *name;
    struct runner *(*prepare)(const struct task *, OSSL_LIB_CTX *);
} constructions[] = {
    {"hmac", prepare_mac},       {"cmac", prepare_mac},          {"tls12-record", prepare_tls},
    {"hkdf", prepare_kdf},       {"pbkdf2", prepare_kdf},        {"rand", prepare_rand},
    {"tls-record", prepare_tls}, {"tls-handshake", prepare_tls},
};

/* Threads share one context, as a server's do. `module` is NULL for the default provider alone. */
static OSSL_LIB_CTX *library_preferring(const char *module)
{
    static const char *last_module;
    static OSSL_LIB_CTX *library;
    if (library && module == last_module)
        return library;
    last_module = module;
    REQUIRE(library = OSSL_LIB_CTX_new());
    REQUIRE(OSSL_PROVIDER_load(library, "default"));
    if (module && !OSSL_PROVIDER_load(library, module))
        fail("cannot load %s", module);
    REQUIRE(!module || EVP_set_default_properties(library, "?provider!=default"));
    return library;
}

static const char *describe(const OSSL_PROVIDER *provider)
{
    char *info = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &info, 0),
                           OSSL_PARAM_END};
    if (same(OSSL_PROVIDER_get0_name(provider), "default"))
        return "default";
    REQUIRE(OSSL_PROVIDER_get_params(provider, params) && info);
    return info;
}

static struct runner *prepare_operation(const struct task *task, OSSL_LIB_CTX *library,
                                        const EVP_CIPHER *cipher, const EVP_MD *md, ENGINE *engine)
{
    if (md && (same(task->operation, "digest") || same(task->operation, "chain") ||
               same(task->operation, "batch")))
        return prepare_evp_digest(task, md, engine);
    for (size_t i = 0; i < COUNT_OF(constructions); i++)
        if (library && (cipher || md) && same(task->operation, constructions[i].name))
            return constructions[i].prepare(task, library);
    if (cipher)
        return prepare_evp_cipher(task, cipher, engine);
    fail("%s cannot %s with %s", task->who, task->operation, task->algorithm);
}

static struct runner *prepare_in(const struct task *task, OSSL_LIB_CTX *library)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, task->algorithm, NULL);
    EVP_MD *md = cipher ? NULL : EVP_MD_fetch(library, task->algorithm, NULL);
    ERR_clear_error();
    struct runner *runner = prepare_operation(task, library, cipher, md, NULL);
    const OSSL_PROVIDER *provider =
        cipher ? EVP_CIPHER_get0_provider(cipher) : EVP_MD_get0_provider(md);
    if (same(task->operation, "rand"))
        provider = EVP_RAND_get0_provider(EVP_RAND_CTX_get0_rand(RAND_get0_public(library)));
    if (same(task->operation, "pbkdf2"))
        provider = EVP_KDF_get0_provider(EVP_KDF_fetch(library, "PBKDF2", NULL));
    /* Tranche lists some of the default provider's ciphers as its own, and says so. */
    const char *description = cipher ? EVP_CIPHER_get0_description(cipher) : NULL;
    bool borrowed = description && strstr(description, "borrowed");
    runner->served_by = borrowed ? "default" : describe(provider);
    return runner;
}

struct runner *prepare_stock(const struct task *task)
{
    return prepare_in(task, library_preferring(NULL));
}

struct runner *prepare_provider(const struct task *task)
{
    REQUIRE(task->module);
    if (task->kernel)
        hide_all_but(task->kernel);
    return prepare_in(task, library_preferring(task->module));
}

#ifndef OPENSSL_NO_ENGINE
struct runner *prepare_engine(const struct task *task)
{
    ENGINE *engine = ENGINE_by_id("dynamic");
    REQUIRE(task->module && engine && ENGINE_ctrl_cmd_string(engine, "SO_PATH", task->module, 0));
    REQUIRE(ENGINE_ctrl_cmd_string(engine, "LOAD", NULL, 0) && ENGINE_init(engine));
    int nid = OBJ_ln2nid(task->algorithm);
    const EVP_CIPHER *cipher = ENGINE_get_cipher(engine, nid);
    const EVP_MD *md = ENGINE_get_digest(engine, nid);
    ERR_clear_error();
    struct runner *runner = prepare_operation(task, NULL, cipher, md, engine);
    runner->served_by = ENGINE_get_name(engine);
    return runner;
}
#endif
