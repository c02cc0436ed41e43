/* OpenSSL says nothing when a provider is missing or is never picked, so the cause is deduced. */
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/evp.h>
#include <openssl/provider.h>

#include "drop_in.h"
#include "policy.h"
#include "survey.h"
#include "text.h"

static const char use_ours[] = "Start the program with `tranche run -- COMMAND`, or turn Tranche "
                               "on for the whole machine with `tranche enable`.";

/* Where OpenSSL looks for the `module` of a provider's section. */
static const char *module_path(const char *module)
{
    const char *folder = getenv("OPENSSL_MODULES");
    if (module && module[0] == '/')
        return module;
    return format("%s/%s", folder ? folder : OPENSSL_info(OPENSSL_INFO_MODULES_DIR),
                  module ? module : "tranche.so");
}

static struct problem why_not_loaded(const struct host_config *host)
{
    const char *init = host_value(host, "default", "openssl_conf");
    const char *section = host_provider_section(host, init, "tranche");
    if (!section)
        return (struct problem){
            "not-configured",
            host->path ? format("%s does not list Tranche among its providers", host->path)
                       : "OpenSSL has no config file, so it does not load Tranche",
            use_ours};

    const char *path = module_path(host_value(host, section, "module"));
    if (access(path, R_OK) != 0)
        return (struct problem){
            "module-not-found", format("cannot read the module %s (%s)", path, strerror(errno)),
            format("Set `module` in [%s] to the full path of tranche.so.", section)};

    void *module = dlopen(path, RTLD_NOW);
    if (!module || !dlsym(module, "OSSL_provider_init"))
        return (struct problem){"module-not-loadable",
                                format("cannot load the module (%s)", dlerror()),
                                "Name tranche.so itself, built for this machine, or reinstall it."};

    const char *activate = host_value(host, section, "activate");
    if (!activate || strspn(activate, "0nNfF") || strcasecmp(activate, "off") == 0)
        return (struct problem){"not-activated",
                                "the config lists Tranche but does not activate it",
                                format("Set `activate = 1` in [%s].", section)};

    return (struct problem){"module-not-loadable", format("%s did not start as Tranche", path),
                            "Check that it is tranche.so, and that this OpenSSL can load modules."};
}

static struct problem why_not_served(const struct survey *survey, const struct service *service)
{
    if (service->by_engine)
        return (struct problem){
            "engine-in-the-way",
            format("%s serves %s, and engines come before providers", service->server,
                   service->algorithm),
            "Take CIPHERS or ALL out of that engine's `default_algorithms`, or remove the engine."};
    if (!survey->module)
        return why_not_loaded(&survey->host);
    if (!can_fetch(service->algorithm, "provider=tranche, tranche.borrowed!=yes"))
        return (struct problem){
            "not-offered",
            format("Tranche is loaded, but offers no %s that the config accepts",
                   service->algorithm),
            "Name it in the `algorithms` key, and check that `default_properties` allows it."};
    return (struct problem){
        "not-preferred",
        format("Tranche is loaded, but the %s provider serves %s",
               service->server ? service->server : "chosen", service->algorithm),
        "Add `" PREFERENCE "` to `default_properties`, as `tranche config` does."};
}

static bool is_aes_gcm(const struct cipher_row *row)
{
    return row && row->primitive->family == FAMILY_AES && row->mode == MODE_GCM;
}

struct problem diagnose(const struct survey *survey)
{
    if (survey->host.error)
        return (struct problem){"config-unreadable", survey->host.error,
                                "Correct the file, or OPENSSL_CONF."};
    const char *lost = lost_policy(&survey->host);
    if (lost)
        return (struct problem){"policy-lost", lost,
                                "Restore that file, or repeat `tranche config` or `tranche "
                                "enable`. For FIPS mode, run `tranche disable`."};
    if (survey->rejection)
        return (struct problem){
            "config-rejected",
            format("OpenSSL stops partway through %s (%s)", survey->host.path, survey->rejection),
            "Correct or remove that setting."};

    const char *failed = picks_value(survey->picks, "failed");
    if (failed)
        return (struct problem){"self-test-failed",
                                format("a kernel gave a wrong answer at load: %s", failed),
                                "Reinstall Tranche. If it fails again, please report it, with the "
                                "CPU model and the compiler."};

    for (size_t i = 0; i < survey->count; i++) {
        const struct service *service = &survey->services[i];
        if (is_aes_gcm(service->cipher) && !service->kernel)
            return why_not_served(survey, service);
    }

    /* RSA stands for all that Tranche lacks. */
    bool has_the_rest = EVP_KEYMGMT_fetch(NULL, "RSA", NULL) != NULL;
    if (!has_the_rest && !OSSL_PROVIDER_available(NULL, "default"))
        return (struct problem){
            "no-default-provider",
            "the default provider is not active, so all that Tranche lacks fails",
            "List `default` among the providers, with `activate = 1`."};
    if (!has_the_rest)
        return (struct problem){
            "only-tranche", "`default_properties` requires Tranche, so all that it lacks fails",
            "Make that clause a preference, with a question mark: `" PREFERENCE "`."};
    if (survey->random.error)
        return (struct problem){"no-random",
                                format("the random generator fails (%s)", survey->random.error),
                                "Check the `random` section."};
    return (struct problem){0};
}

static bool tranche_would_serve(const char *query)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, "AES-128-GCM", query);
    bool ours = cipher && picks_of(EVP_CIPHER_get0_provider(cipher));
    EVP_CIPHER_free(cipher);
    return ours;
}

const struct problem *warnings(const struct survey *survey)
{
    static struct problem found[6];
    struct problem *next = found;
    const struct host_config *host = &survey->host;
    const char *init = host_value(host, "default", "openssl_conf");
    if (host->skipped && !host->error)
        *next++ = (struct problem){
            "include-skipped",
            format("OpenSSL skips a file that %s includes (%s)", host->path, host->skipped),
            "Restore it: any policy in it is lost."};
    struct host_config base = before_enabling(host);
    const CONF_VALUE *hidden = hidden_from_old_openssl(host, &base);
    if (hidden)
        *next++ = (struct problem){
            "after-enable",
            format("`%s` follows Tranche's lines, at which OpenSSL 1.1.1 stops", hidden->name),
            "Repeat `tranche enable`, which moves them to the end."};
    if (!survey->module || !tranche_would_serve(NULL))
        return found;

    if (asks_for_fips(host, init))
        *next++ = (struct problem){
            "fips-displaced",
            "the config turns on FIPS, but Tranche, which is not validated, serves",
            "Do not load Tranche on a host that must use the FIPS provider."};
    if (!has_preference(host_query(host, init)) || !tranche_would_serve("provider!=fips"))
        *next++ = (struct problem){
            "weak-preference",
            "a program with its own query on `provider`, such as stunnel, may not get Tranche",
            "Add `" PREFERENCE "` to `default_properties`, as `tranche config` does."};
    /* With no preference left, the provider that comes first wins. */
    if (EVP_set_default_properties(NULL, "-fips") && !tranche_would_serve(NULL))
        *next++ = (struct problem){
            "not-first", "a program that sets its own default properties will not get Tranche",
            "List Tranche first and `default` last among the providers, as `tranche config` does."};
    return found;
}

void print_warnings(const struct problem *list)
{
    for (; list->id; list++)
        fprintf(stderr, "tranche: warning (%s): %s.\n%s\n", list->id, list->cause, list->fix);
}
