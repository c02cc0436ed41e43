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

#include "base/bytes.h"
#include "stock.h"
#include "text.h"

static const struct algorithm {
    const char *name;
    const char *family; /* Its key in the build info. */
    size_t digest_of;   /* A length that this digest takes, or 0 for a cipher. */
} algorithms[] = {
    {"AES-128-GCM", "gcm", 0},
    {"AES-192-GCM", "gcm", 0},
    {"AES-256-GCM", "gcm", 0},
    {"AES-128-CTR", "aes", 0},
    {"AES-192-CTR", "aes", 0},
    {"AES-256-CTR", "aes", 0},
    {"AES-128-CBC", "aes", 0},
    {"AES-192-CBC", "aes", 0},
    {"AES-256-CBC", "aes", 0},
    {"AES-128-ECB", "aes", 0},
    {"AES-192-ECB", "aes", 0},
    {"AES-256-ECB", "aes", 0},
    {"SHA1", "sha1", 32},
    {"SHA224", "sha256", 32},
    {"SHA256", "sha256", 32},
    {"TRIVIUM", "trivium", 0},
    {"AREION256-DM", "shorthash", 32},
    {"AREION512-DM", "shorthash", 64},
    {"AREION-MD", "shorthash", 32},
    {"SIMPIRA256-DM", "shorthash", 32},
    {"7AREION-20SHA256", "shorthash", 32},
    {"10SIMPIRA-30SHA256", "shorthash", 32},
};

_Static_assert(COUNT_OF(algorithms) <= COUNT_OF(((struct survey *)0)->services), "too many");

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

static const char *kernel_of(const char *picks, const char *family)
{
    const char *kernel = picks_value(picks, family);
    if (kernel && strcmp(kernel, "separate") == 0)
        return format("%s + %s", picks_value(picks, "aes"), picks_value(picks, "ghash"));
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
static bool note_engine(struct survey *survey, struct service *service, const struct algorithm *alg)
{
#ifndef OPENSSL_NO_ENGINE
    int nid = alg->digest_of ? OBJ_sn2nid(alg->name) : NID_undef;
    if (!alg->digest_of && EVP_get_cipherbyname(alg->name))
        nid = EVP_CIPHER_get_nid(EVP_get_cipherbyname(alg->name));
    ENGINE *engine = alg->digest_of ? ENGINE_get_digest_engine(nid) : ENGINE_get_cipher_engine(nid);
    if (!engine)
        return false;
    service->by_engine = true;
    service->server = format("engine %s", ENGINE_get_id(engine));
    if (strcmp(ENGINE_get_id(engine), "tranche") == 0) {
        service->kernel = kernel_of(ENGINE_get_name(engine), alg->family);
        survey->picks = survey->picks ? survey->picks : ENGINE_get_name(engine);
    }
    ENGINE_finish(engine);
    return true;
#else
    (void)survey, (void)service, (void)alg;
    return false;
#endif
}

/* Fetches the algorithm and runs it once. Returns its provider, or NULL. */
static const OSSL_PROVIDER *try_out(const struct algorithm *alg, const char *query, bool *works)
{
    uint8_t in[64] = {0}, out[128];
    const OSSL_PROVIDER *provider;
    if (alg->digest_of) {
        EVP_MD *md = EVP_MD_fetch(NULL, alg->name, query);
        provider = md ? EVP_MD_get0_provider(md) : NULL;
        *works = md && EVP_Digest(in, alg->digest_of, out, NULL, md, NULL);
        EVP_MD_free(md);
    } else {
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, alg->name, query);
        EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
        int len;
        provider = cipher ? EVP_CIPHER_get0_provider(cipher) : NULL;
        *works = cipher && ctx && EVP_EncryptInit_ex(ctx, cipher, NULL, in, in) &&
                 EVP_EncryptUpdate(ctx, out, &len, in, sizeof in);
        EVP_CIPHER_CTX_free(ctx);
        EVP_CIPHER_free(cipher);
    }
    return provider;
}

static struct service look_up(struct survey *survey, const struct algorithm *alg, const char *query)
{
    struct service service = {.algorithm = alg->name};
    bool works;
    ERR_clear_error();
    const OSSL_PROVIDER *provider = try_out(alg, query, &works);
    if (provider && !works)
        service.error = openssl_reason();
    if (note_engine(survey, &service, alg) || !provider)
        return service;

    const char *picks = picks_of(provider);
    service.server = picks ? "tranche" : OSSL_PROVIDER_get0_name(provider);
    service.kernel = kernel_of(picks, alg->family);
    service.tables = strcmp(service.server, "default") == 0 && stock_uses_tables(alg->name);
    return service;
}

static const char *random_setting(const struct host_config *host, const char *key)
{
    const char *init = host_value(host, "default", "openssl_conf");
    return host_value(host, host_module_section(host, init, "random", key), key);
}

/* The generator is always OpenSSL's own. What matters is whose cipher or digest it runs on. */
static struct service look_up_random(struct survey *survey)
{
    uint8_t byte;
    ERR_clear_error();
    if (RAND_priv_bytes(&byte, 1) != 1)
        return (struct service){.algorithm = "none", .error = openssl_reason()};
    const char *generator = EVP_RAND_get0_name(EVP_RAND_CTX_get0_rand(RAND_get0_private(NULL)));

    const struct host_config *host = &survey->host;
    const char *cipher = random_setting(host, "cipher");
    const char *query = random_setting(host, "properties");
    struct algorithm core = {random_setting(host, "digest"), "sha256", 32};
    if (strcmp(generator, "CTR-DRBG") == 0)
        core = (struct algorithm){cipher ? cipher : "AES-256-CTR", "aes", 0};
    if (!core.name)
        return (struct service){.algorithm = generator, .server = "default"};
    if (strcasecmp(core.name, "SHA1") == 0)
        core.family = "sha1";

    /* Later versions fetch from the generator's own provider, whatever the default query. */
    bool stays_home = OPENSSL_version_major() > 3 || OPENSSL_version_minor() >= 5;
    struct service service = look_up(survey, &core, stays_home ? "provider=default" : query);
    service.algorithm = format("%s on %s", generator, core.name);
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
    for (size_t i = 0; i < COUNT_OF(algorithms); i++)
        survey->services[survey->count++] = look_up(survey, &algorithms[i], NULL);
    survey->random = look_up_random(survey);
}
