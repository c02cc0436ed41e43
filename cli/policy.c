#include "policy.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

#include <openssl/err.h>
#include <openssl/evp.h>

#include "text.h"

bool is_generated(const struct host_config *host)
{
    /* An editor may have changed the line endings. */
    return strncmp(host->text, GENERATED_HEADING, strlen(GENERATED_HEADING) - 1) == 0 &&
           strstr(host->text, "\nmodule = ");
}

static bool requires_fips(const char *query)
{
    OSSL_LIB_CTX *scratch = OSSL_LIB_CTX_new();
    if (!scratch)
        fail("out of memory");
    bool required = EVP_set_default_properties(scratch, query) &&
                    EVP_default_properties_is_fips_enabled(scratch);
    OSSL_LIB_CTX_free(scratch);
    ERR_clear_error();
    return required;
}

bool asks_for_fips(const struct host_config *host, const char *init)
{
    const char *query = host_query(host, init);
    const char *mode =
        host_value(host, host_module_section(host, init, "alg_section", "fips_mode"), "fips_mode");
    return host_value(host, host_provider_section(host, init, "fips"), "activate") ||
           (mode && strspn(mode, "yYtT")) || (query && requires_fips(query));
}

static bool has_clause(const char *query, const char *clause)
{
    regex_t pattern;
    if (regcomp(&pattern, format("(^|,)[?[:space:]]*%s", clause), REG_EXTENDED | REG_ICASE) != 0)
        fail("out of memory");
    bool found = query && regexec(&pattern, query, 0, NULL, 0) == 0;
    regfree(&pattern);
    return found;
}

bool has_preference(const char *query)
{
    return has_clause(query, "tranche\\.preferred");
}

bool chooses_another_provider(const char *query)
{
    return has_clause(query, "provider[[:space:]]*=") &&
           !has_clause(query, "provider[[:space:]]*=[\"'[:space:]]*tranche");
}

/* The file that a generated config includes, or NULL. OpenSSL's parser undoes the escapes. */
static const char *included_path(const struct host_config *host)
{
    static const char directive[] = "\n.include ";
    const char *start = is_generated(host) ? strstr(host->text, directive) : NULL;
    if (!start)
        return NULL;
    start += strlen(directive);
    CONF *line = parse_config(format("path = %.*s\n", (int)strcspn(start, "\n"), start));
    return line ? NCONF_get_string(line, NULL, "path") : NULL;
}

/* Whether a generated config, of this version or an earlier one, may set this key. */
static bool may_be_set(const char *section, const char *key)
{
    if (same(section, "default"))
        return same(key, "openssl_conf") || same(key, "nodejs_conf");
    return same(key, "providers") || same(key, "alg_section") || same(key, "random") ||
           same(key, "default_properties");
}

/* The first line of a section of `base` that `host` overrides with a setting of ours. */
static const CONF_VALUE *overridden_line(const struct host_config *host,
                                         const struct host_config *base, const char *section)
{
    STACK_OF(CONF_VALUE) *lines = host_lines(base, section);
    for (int i = 0; i < sk_CONF_VALUE_num(lines); i++) {
        const CONF_VALUE *line = sk_CONF_VALUE_value(lines, i);
        const char *now = host_value(host, section, line->name);
        bool extended = now && same(line->name, "default_properties") &&
                        strncmp(now, line->value, strlen(line->value)) == 0;
        if (may_be_set(section, line->name) && !same(now, line->value) && !extended)
            return line;
    }
    return NULL;
}

static const char *lost_from(const struct host_config *host, const struct host_config *base)
{
    if (asks_for_fips(base, host_value(base, "default", "openssl_conf")))
        return format("%s now turns on FIPS mode, and %s adds Tranche to it", base->path,
                      host->path);
    STACK_OF(OPENSSL_CSTRING) *sections = NCONF_get_section_names(base->parsed);
    for (int i = 0; i < sk_OPENSSL_CSTRING_num(sections); i++) {
        const CONF_VALUE *line = overridden_line(host, base, sk_OPENSSL_CSTRING_value(sections, i));
        if (line)
            return format("%s now says `%s = %s`, and %s overrides that", base->path, line->name,
                          line->value, host->path);
    }
    return NULL;
}

const char *lost_policy(const struct host_config *host)
{
    const char *lost = NULL;
    struct host_config base = *host;
    for (const char *path; !lost && (path = included_path(&base));) {
        /* Without the system's own file, programs on stock have no policy either. */
        if (access(path, R_OK) != 0)
            return same(path, system_config_path())
                       ? NULL
                       : format("%s extends %s, which cannot be read (%m)", host->path, path);
        base = host_config_at(path);
        if (!base.error && !is_generated(&base))
            lost = lost_from(host, &base);
    }
    return lost;
}
