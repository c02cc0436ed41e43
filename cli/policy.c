#include "policy.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

#include <openssl/err.h>
#include <openssl/evp.h>

#include "drop_in.h"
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

/* Tranche's lines add to a query, and to the settings of its own sections. */
static bool is_changed(const struct host_config *host, const CONF_VALUE *line)
{
    const char *now = host_value(host, line->section, line->name);
    const char *init = host_value(host, "default", "openssl_conf");
    bool extended = now && same(line->name, "default_properties") &&
                    strncmp(now, line->value, strlen(line->value)) == 0;
    return !same(now, line->value) && !extended &&
           !same(line->section, host_provider_section(host, init, "tranche"));
}

static bool is_overridden(const struct host_config *host, const CONF_VALUE *line)
{
    return may_be_set(line->section, line->name) && is_changed(host, line);
}

/* OpenSSL 1.1.1 stops at the first line about providers. */
static bool is_past_providers(const struct host_config *host, const CONF_VALUE *line)
{
    STACK_OF(CONF_VALUE) *lines = host_lines(host, line->section);
    for (int i = 0; i < sk_CONF_VALUE_num(lines); i++) {
        const CONF_VALUE *each = sk_CONF_VALUE_value(lines, i);
        if (is_for_module(each, "providers") || same(each->name, line->name))
            return is_for_module(each, "providers");
    }
    return false;
}

/* The first line of `base` of which something holds in `host`, and does not hold in `base`. */
static const CONF_VALUE *first_line(const struct host_config *host, const struct host_config *base,
                                    bool (*holds)(const struct host_config *, const CONF_VALUE *))
{
    STACK_OF(OPENSSL_CSTRING) *sections = NCONF_get_section_names(base->parsed);
    for (int i = 0; i < sk_OPENSSL_CSTRING_num(sections); i++) {
        STACK_OF(CONF_VALUE) *lines = host_lines(base, sk_OPENSSL_CSTRING_value(sections, i));
        for (int j = 0; j < sk_CONF_VALUE_num(lines); j++) {
            const CONF_VALUE *line = sk_CONF_VALUE_value(lines, j);
            if (holds(host, line) && !holds(base, line))
                return line;
        }
    }
    return NULL;
}

const CONF_VALUE *changed_setting(const struct host_config *host, const struct host_config *base)
{
    return first_line(host, base, is_changed);
}

/* Its `alg_section` can only ask for FIPS mode, which is refused. */
static bool is_hidden(const struct host_config *host, const CONF_VALUE *line)
{
    return !same(line->section, "default") && !is_for_module(line, "alg_section") &&
           is_past_providers(host, line);
}

const CONF_VALUE *hidden_from_old_openssl(const struct host_config *host,
                                          const struct host_config *base)
{
    return first_line(host, base, is_hidden);
}

/* `culprit` is what adds Tranche to `base`. */
static const char *lost_from(const struct host_config *host, const struct host_config *base,
                             const char *culprit)
{
    if (asks_for_fips(base, host_value(base, "default", "openssl_conf")))
        return format("%s now turns on FIPS mode, and %s adds Tranche to it", base->path, culprit);
    const CONF_VALUE *line = first_line(host, base, is_overridden);
    return line ? format("%s now says `%s = %s`, and %s overrides that", base->path, line->name,
                         line->value, culprit)
                : NULL;
}

const char *lost_policy(const struct host_config *host)
{
    struct host_config base = before_enabling(host);
    if (base.text != host->text)
        return base.error ? NULL : lost_from(host, &base, "`tranche enable`");

    const char *lost = NULL;
    for (const char *path; !lost && (path = included_path(&base));) {
        /* Without the system's own file, programs on stock have no policy either. */
        if (access(path, R_OK) != 0)
            return same(path, system_config_path())
                       ? NULL
                       : format("%s extends %s, which cannot be read (%m)", host->path, path);
        base = host_config_at(path);
        base = before_enabling(&base);
        if (!base.error && !is_generated(&base))
            lost = lost_from(host, &base, host->path);
    }
    return lost;
}
