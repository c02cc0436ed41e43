/*
 * A generated config has the shape of conf/tranche.cnf.in, whose comments explain it, with the
 * host's own section names. It copies none of the host's settings over the host's: it refers to
 * them as ${key}, so that it follows their later changes.
 */
#include "extend.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "policy.h"
#include "text.h"

static const char fallbacks[] =
    "\n# A ${key} falls back on these, where its own section lacks it.\n"
    "[default]\n"
    "providers = tranche_none\n"
    "alg_section = tranche_none\n"
    "default = tranche_default\n"
    "default_properties = ?provider=tranche\n"
    "disable =\n"
    "algorithms =\n";

struct extension {
    const struct host_config *host;
    FILE *out;
    unsigned queries; /* How many of the host's property queries have been extended. */
    bool differs;
};

/* A value or a section's name, as OpenSSL must be given it. `safe` needs no backslash. */
static const char *escaped(const char *text, const char *safe)
{
    char *result = format("%*s", 2 * (int)strlen(text) + 2, ""), *end = result;
    for (const char *c = text; *c; c++) {
        if (!isalnum((unsigned char)*c) && !strchr(safe, *c))
            *end++ = '\\';
        *end++ = *c == '\n' ? 'n' : *c == '\r' ? 'r' : *c;
    }
    *end = '\0';
    return result;
}

static const char *as_value(const char *text)
{
    /* A blank at the end would be trimmed, backslash or not. */
    bool blank_end = *text && isspace((unsigned char)text[strlen(text) - 1]);
    return format("%s%s", escaped(text, "_-+.,:/?!=@ "), blank_end ? "\"\"" : "");
}

static void open_section(struct extension *ext, const char *name)
{
    fprintf(ext->out, "\n[%s]\n", escaped(name, "_-."));
}

static void set(struct extension *ext, const char *key, const char *value)
{
    fprintf(ext->out, "%s = %s\n", key, as_value(value));
}

/* Returns the section that holds the preference, and puts it in the host's query if there is one.
 */
static const char *add_preference(struct extension *ext, const char *init)
{
    const char *query = host_query(ext->host, init);
    if (!query || has_preference(query))
        return "tranche_preference";

    /* An OpenSSL that stops at a vendor's key in the host's section is left with this copy. */
    const char *copy = format("tranche_preference_%u", ++ext->queries);
    open_section(ext, copy);
    set(ext, "default_properties", *query ? format("%s, " PREFERENCE, query) : PREFERENCE);

    open_section(ext, host_module_section(ext->host, init, "alg_section", "default_properties"));
    fprintf(ext->out, "default_properties = ${default_properties}%s" PREFERENCE "\n",
            *query ? ", " : "");
    return copy;
}

static void extend_init(struct extension *ext, const char *init)
{
    const struct host_config *host = ext->host;
    const char *query = host_query(host, init);
    if (asks_for_fips(host, init))
        fail("%s turns on FIPS mode. Tranche is not a validated module, and will not take the "
             "place of one.",
             host->path);
    if (chooses_another_provider(query))
        fail("%s chooses another provider (default_properties = %s). Take that clause out to use "
             "Tranche.",
             host->path, query);
    if (host_value(host, init, "providers.tranche") && has_preference(query))
        return;
    ext->differs = true;

    const char *list = host_value(host, init, "providers");
    if (host_value(host, list, "default")) {
        open_section(ext, list);
        fputs("default = ${default}\n", ext->out);
    }
    const char *preference = add_preference(ext, init);
    open_section(ext, init);
    fprintf(ext->out,
            "providers.tranche = tranche_first\n"
            "providers = ${providers}\n"
            "providers.default = tranche_last\n"
            "alg_section.tranche = %s\n"
            "alg_section = ${alg_section}\n",
            preference);
}

/* A program may have an init section of its own, which it then reads in place of the usual one. */
static bool is_init_section(const struct host_config *host, const char *section)
{
    return !same(section, "default") &&
           (host_value(host, section, "ssl_conf") || host_value(host, section, "providers") ||
            host_value(host, section, "alg_section") || host_value(host, section, "engines"));
}

static void extend_inits(struct extension *ext, const char *usual, const char *nodejs)
{
    extend_init(ext, usual);
    if (!same(nodejs, usual))
        extend_init(ext, nodejs);
    STACK_OF(CONF_VALUE) *lines = host_lines(ext->host, "default");
    for (int i = 0; i < sk_CONF_VALUE_num(lines); i++) {
        const char *section = sk_CONF_VALUE_value(lines, i)->value;
        bool done = same(section, usual) || same(section, nodejs);
        for (int j = 0; j < i; j++)
            done |= same(section, sk_CONF_VALUE_value(lines, j)->value);
        if (!done && is_init_section(ext->host, section))
            extend_init(ext, section);
    }
}

/* Whether the host's value is `value`, give or take the commas that our configs add to a list. */
static bool already_is(const char *hosts, const char *value)
{
    size_t len = strlen(value);
    return hosts && strncmp(hosts, value, len) == 0 && !hosts[len + strspn(hosts + len, ",")];
}

static void set_option(struct extension *ext, const char *section, const char *key,
                       const char *value)
{
    if (!value)
        return;
    set(ext, key, value);
    ext->differs |= !already_is(host_value(ext->host, section, key), value);
}

static void add_providers(struct extension *ext, const char *init,
                          const struct provider_options *options)
{
    const char *section = host_provider_section(ext->host, init, "tranche");
    const char *module = host_value(ext->host, section, "module");
    if (options->module || !module) {
        module = options->module ? absolute(options->module) : default_module;
        if (access(module, R_OK) != 0)
            fail("cannot read the module %s: %s. Name it with --module.", module, strerror(errno));
    }
    section = section ? section : "tranche_provider";

    fputs("\n[tranche_none]\n"
          "\n[tranche_preference]\ndefault_properties = " PREFERENCE "\n"
          "\n[tranche_last]\ndefault = tranche_default\n"
          "\n[tranche_default]\nactivate = 1\n"
          "\n[tranche_first]\n",
          ext->out);
    set(ext, "tranche", section);

    open_section(ext, section);
    set_option(ext, section, "module", module);
    set_option(ext, section, "activate", "1");
    set_option(ext, section, "disable", options->disable);
    set_option(ext, section, "algorithms", options->algorithms);
    fputs("\n# Keep these last. A comma keeps OpenSSL from taking a word for a section's name.\n"
          "disable = ${disable},\n"
          "algorithms = ${algorithms},\n",
          ext->out);
    ext->differs |= host_lines(ext->host, host_value(ext->host, section, "disable")) ||
                    host_lines(ext->host, host_value(ext->host, section, "algorithms"));
}

/*
 * Names an init section before the host's file can, so that the host has the last word. Where it
 * has none yet, the usual name lets the two merge later, unless that would wake an unused section.
 */
static const char *name_init(struct extension *ext, const char *key, const char *usual)
{
    const char *init = host_value(ext->host, "default", key);
    if (!init)
        init = host_lines(ext->host, usual) ? format("tranche_%s", usual) : usual;
    set(ext, key, init);
    return init;
}

struct extended_config extend_config(const struct host_config *host,
                                     const struct provider_options *options)
{
    if (host->error)
        fail("%s", host->error);
    const char *lost = lost_policy(host);
    if (lost)
        fail("%s. Set OPENSSL_CONF to the host's own config, or unset it.", lost);

    char *text;
    size_t len;
    struct extension ext = {.host = host, .out = open_memstream(&text, &len)};
    if (!ext.out)
        fail("out of memory");
    fputs(GENERATED_HEADING
          "# The included file overrides the lines that come before it.\n[default]\n",
          ext.out);
    const char *usual = name_init(&ext, "openssl_conf", "openssl_init");
    /* Node.js reads only its own section, and should not start reading the other. */
    const char *nodejs = name_init(&ext, "nodejs_conf", "nodejs_init");

    /* A config of our own is copied, since the result may well be saved in its place. */
    if (is_generated(host))
        fprintf(ext.out, "%s\n", strchrnul(host->text, '\n'));
    else if (host->path)
        fprintf(ext.out, "\n.include %s\n", as_value(host->path));
    fputs(fallbacks, ext.out);
    extend_inits(&ext, usual, nodejs);
    add_providers(&ext, usual, options);
    if (fclose(ext.out) != 0)
        fail("out of memory");

    /* Programs ignore a config that does not parse, and so would lose the host's policy. */
    CONF *parsed = parse_config(text);
    if (!parsed)
        fail("OpenSSL cannot include %s (%s). If it starts with a byte-order mark, remove that.",
             host->path, openssl_reason());
    return (struct extended_config){text, parsed, ext.differs};
}
