#define OPENSSL_SUPPRESS_DEPRECATED /* Engines. */

#include "survey.h"

#include <dlfcn.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#ifndef OPENSSL_NO_ENGINE
#include <openssl/engine.h>
#endif

#include "base/words.h"
#include "rules/host.h"
#include "stock.h"
#include "text.h"

const char *picks_value(const char *picks, const char *key)
{
    const char *values = NULL;
    size_t len = strlen(key);
    while (picks && *(picks += strspn(picks, " ()"))) {
        int word = (int)strcspn(picks, " ()");
        if (strncmp(picks, key, len) == 0 && picks[len] == '=')
            values = format("%s%s%.*s", values ? values : "", values ? ", " : "",
                            word - (int)len - 1, picks + len + 1);
        picks += word;
    }
    return values;
}

static const char *pick_of(const char *picks, enum family family)
{
    return picks_value(picks, kernel_families[family]->name);
}

static const char *kernel_of(const char *picks, const struct service *service)
{
    if (!service->primitive)
        return NULL;
    const char *kernel = pick_of(picks, service->primitive->family);
    enum cipher_mode mode = service->cipher ? service->cipher->mode : MODE_COUNT;
    const char *fused = pick_of(picks, FAMILY_GCM);
    if (mode == MODE_GCM && service->primitive->has_fused_gcm && !same(fused, "separate"))
        return fused;
    if (kernel && (mode == MODE_GCM || mode == MODE_GCM_SIV))
        return format("%s + %s", kernel, pick_of(picks, FAMILY_GHASH));
    return kernel;
}

const char *picks_of(const OSSL_PROVIDER *provider)
{
    const char *name = "", *picks = "";
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, &name, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &picks, 0),
        OSSL_PARAM_END,
    };
    OSSL_PROVIDER_get_params(provider, params);
    return strcasestr(name, "tranche") ? picks : NULL;
}

static int note_provider(OSSL_PROVIDER *provider, void *context)
{
    struct survey *survey = context;
    const char *picks = picks_of(provider);
    Dl_info mapping;
    if (picks && dladdr(OSSL_PROVIDER_get0_dispatch(provider), &mapping)) {
        survey->picks = picks;
        survey->module = mapping.dli_fname;
    }
    return 1;
}

/* An engine that is the default for an algorithm comes before every provider. */
static bool note_engine(struct survey *survey, struct service *service, bool is_cipher)
{
#ifndef OPENSSL_NO_ENGINE
    const EVP_CIPHER *cipher = EVP_get_cipherbyname(service->algorithm);
    const EVP_MD *md = EVP_get_digestbyname(service->algorithm);
    ENGINE *engine = is_cipher ? ENGINE_get_cipher_engine(cipher ? EVP_CIPHER_get_nid(cipher) : 0)
                               : ENGINE_get_digest_engine(md ? EVP_MD_get_type(md) : 0);
    if (!engine)
        return false;
    service->by_engine = true;
    service->server = format("engine %s", ENGINE_get_id(engine));
    if (strcmp(ENGINE_get_id(engine), "tranche") == 0) {
        service->kernel = kernel_of(ENGINE_get_name(engine), service);
        survey->picks = survey->picks ? survey->picks : ENGINE_get_name(engine);
    }
    ENGINE_finish(engine);
    return true;
#else
    (void)survey, (void)service, (void)is_cipher;
    return false;
#endif
}

/* These two fetch the algorithm and run it once. They return its provider, or NULL. */
static const OSSL_PROVIDER *try_cipher(struct service *service, const char *query)
{
    /* XTS refuses a key whose halves are equal. */
    uint8_t in[64] = {1}, out[128];
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, service->algorithm, query);
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    int len;
    const OSSL_PROVIDER *provider = cipher ? EVP_CIPHER_get0_provider(cipher) : NULL;
    if (cipher && !(ctx && EVP_EncryptInit_ex(ctx, cipher, NULL, in, in) &&
                    EVP_EncryptUpdate(ctx, out, &len, in, sizeof in)))
        service->error = openssl_reason();
    EVP_CIPHER_CTX_free(ctx);
    EVP_CIPHER_free(cipher);
    return provider;
}

static const OSSL_PROVIDER *try_digest(struct service *service, const char *query)
{
    /* Some of the short hashes take one length only. */
    size_t len = same(service->algorithm, digest_catalogue[DIGEST_AREION512_DM].names) ? 64 : 32;
    uint8_t in[64] = {0}, out[EVP_MAX_MD_SIZE];
    EVP_MD *md = EVP_MD_fetch(NULL, service->algorithm, query);
    const OSSL_PROVIDER *provider = md ? EVP_MD_get0_provider(md) : NULL;
    if (md && !EVP_Digest(in, len, out, NULL, md, NULL))
        service->error = openssl_reason();
    EVP_MD_free(md);
    return provider;
}

bool can_fetch(const char *name, const char *query)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, query);
    bool found = cipher != NULL;
    EVP_CIPHER_free(cipher);
    return found;
}

static void note_server(struct service *service, const OSSL_PROVIDER *provider)
{
    const char *picks = picks_of(provider);
    service->server = picks ? "tranche" : OSSL_PROVIDER_get0_name(provider);
    /* Tranche lists some ciphers only to pass them on to the default provider. */
    if (picks && service->cipher && can_fetch(service->algorithm, "tranche.borrowed=yes")) {
        service->server = "default";
        picks = NULL;
    }
    service->kernel = kernel_of(picks, service);
    service->tables = same(service->server, "default") && service->cipher &&
                      stock_has_tables(service->cipher, stock_features());
}

static struct service look_up_cipher(struct survey *survey, const char *name, const char *query)
{
    struct service service = {.algorithm = name, .cipher = cipher_named(name)};
    service.primitive = service.cipher ? service.cipher->primitive : NULL;
    service.in_stock = can_fetch(name, "provider=default");

    ERR_clear_error();
    const OSSL_PROVIDER *provider = try_cipher(&service, query);
    if (!note_engine(survey, &service, true) && provider)
        note_server(&service, provider);
    return service;
}

static struct service look_up_digest(struct survey *survey, const char *name, const char *query)
{
    struct service service = {.algorithm = name};
    for (size_t i = 0; i < DIGEST_COUNT; i++)
        if (word_is_among((struct word){name, strlen(name)}, digest_catalogue[i].names))
            service.primitive = digest_catalogue[i].primitive;

    ERR_clear_error();
    const OSSL_PROVIDER *provider = try_digest(&service, query);
    if (!note_engine(survey, &service, false) && provider)
        note_server(&service, provider);
    return service;
}

const char *report_name(const char *names)
{
    char name[NAME_BYTES];
    first_name(name, names);
    return strncmp(name, "SHA2-", 5) == 0 ? format("SHA%s", name + 5) : format("%s", name);
}

static const char *random_setting(const struct host_config *host, const char *key)
{
    const char *init = host_value(host, "default", "openssl_conf");
    return host_value(host, host_module_section(host, init, "random", key), key);
}

/* The generator's logic is always OpenSSL's. What matters is whose cipher or digest it runs on. */
static struct service look_up_random(struct survey *survey)
{
    uint8_t byte;
    ERR_clear_error();
    if (RAND_priv_bytes(&byte, 1) != 1)
        return (struct service){.algorithm = "none", .error = openssl_reason()};
    const EVP_RAND *rand = EVP_RAND_CTX_get0_rand(RAND_get0_private(NULL));
    const char *generator = EVP_RAND_get0_name(rand);

    const struct host_config *host = &survey->host;
    const char *cipher = random_setting(host, "cipher");
    const char *query = random_setting(host, "properties");
    const char *digest = random_setting(host, "digest");
    bool on_cipher = same(generator, "CTR-DRBG");
    if (!on_cipher && !digest)
        return (struct service){.algorithm = generator, .server = "default"};

    /* From 3.5, the default provider's generators fetch from it alone, whatever the query. */
    if (picks_of(EVP_RAND_get0_provider(rand)))
        query = query ? query : "?provider=tranche";
    else if (stock_release() >= OPENSSL_RELEASE(3, 5))
        query = "provider=default";
    struct service service = on_cipher
                                 ? look_up_cipher(survey, cipher ? cipher : "AES-256-CTR", query)
                                 : look_up_digest(survey, digest, query);
    service.algorithm = format("%s on %s", generator, service.algorithm);
    return service;
}

/* OpenSSL reads a value that names a section as that section, and some versions crash on a loop. */
static const char *list_taken_for_section(const struct host_config *host)
{
    static const char *const keys[] = {"disable", "algorithms"};
    const char *section =
        host_provider_section(host, host_value(host, "default", "openssl_conf"), "tranche");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *list = host_value(host, section, keys[i]);
        if (host_lines(host, list))
            return format("`%s = %s` names a section; write `%s,`", keys[i], list, list);
    }
    return NULL;
}

void take_survey(struct survey *survey, struct host_config host)
{
    *survey = (struct survey){.host = host};

    /* What OpenSSL does for itself at start-up, except that there it discards the errors. */
    ERR_clear_error();
    survey->rejection = list_taken_for_section(&host);
    if (!host.error && !survey->rejection &&
        CONF_modules_load(host.parsed, NULL, CONF_MFLAGS_DEFAULT_SECTION) <= 0)
        survey->rejection = openssl_reason();

    OSSL_PROVIDER_do_all(NULL, note_provider, survey);
    for (size_t i = 0; i < cipher_count; i++)
        survey->services[survey->count++] =
            look_up_cipher(survey, report_name(cipher_catalogue[i].names), NULL);
    for (size_t i = 0; i < DIGEST_COUNT; i++)
        survey->services[survey->count++] =
            look_up_digest(survey, report_name(digest_catalogue[i].names), NULL);
    survey->random = look_up_random(survey);
}
