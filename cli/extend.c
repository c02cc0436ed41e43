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
    const char *module;
    bool in_place; /* The lines go into the host's own config. */
    bool differs;
};

static void open_section(struct extension *ext, const char *name)
{
    fprintf(ext->out, "\n%s\n", heading(name));
}

static void set(struct extension *ext, const char *key, const char *value)
{
    fprintf(ext->out, "%s = %s\n", key, as_value(value));
}

/* The variable that holds what is still to be added to a section's query. */
static const char *clause_for(const char *section)
{
    char *name = format("tranche_clause_%s", section);
    for (char *c = name; *c; c++)
        *c = isalnum((unsigned char)*c) ? *c : '_';
    return name;
}

/*
 * Returns the section that holds the preference, and puts it in the host's query if there is one.
 * OpenSSL refuses a query that has it twice, and the host may be enabled or disabled later. So the
 * clause is a variable, which falls back on [default] until the first to add it has emptied it.
 */
static const char *add_preference(struct extension *ext, const char *init)
{
    const char *section = host_module_section(ext->host, init, "alg_section", "default_properties");
    const char *query = host_query(ext->host, init);
    /* An empty query takes no comma, and would stop every program once it was filled in. */
    if (!query || (!*query && ext->in_place))
        return "tranche_preference";
    const char *clause = clause_for(section);
    if (has_preference(query) && !host_value(ext->host, "tranche_added", clause))
        return "tranche_preference";
    const char *addition = *query && !same(query, PREFERENCE) ? ", " PREFERENCE : PREFERENCE;

    /* An OpenSSL that stops at a vendor's key in the host's section is left with this copy. */
    const char *copy = format("tranche_preference_%u", ++ext->queries);
    open_section(ext, copy);
    set(ext, "default_properties", format("%s%s", query, has_preference(query) ? "" : addition));

    open_section(ext, "default");
    set(ext, clause, addition);
    open_section(ext, section);
    fprintf(ext->out, "default_properties = ${default_properties}${tranche_added::%s}\n", clause);
    fprintf(ext->out, "\n[tranche_added]\n%s =\n", clause);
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
    /* A host that has the lines from `tranche enable` may lose them, so they are repeated. */
    bool has_them = host_value(host, init, "providers.tranche") && has_preference(query);
    if (has_them && is_generated(host))
        return;
    ext->differs |= !has_them;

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
    ext->module = module;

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
 * An init section is named before the host's file can name it, so that the host has the last word.
 * Where it has none yet, the usual name lets the two merge later, unless that would wake an unused
 * section. Node.js reads only its own section, and should not start reading the other.
 */
static const struct {
    const char *key, *usual;
} inits[] = {{"openssl_conf", "openssl_init"}, {"nodejs_conf", "nodejs_init"}};

static const char *init_name(const struct host_config *host, size_t which)
{
    const char *init = host_value(host, "default", inits[which].key), *usual = inits[which].usual;
    return init ? init : host_lines(host, usual) ? format("tranche_%s", usual) : usual;
}

static struct addition make_addition(const struct host_config *host,
                                     const struct provider_options *options, bool in_place)
{
    if (host->error)
        fail("%s", host->error);
    const char *first = "";
    for (size_t i = 0; i < sizeof inits / sizeof *inits; i++) {
        const char *init = init_name(host, i);
        const char *line = format("%s = %s\n", inits[i].key, as_value(init));
        /* A name without its section is an error, and the later lines may be deleted by hand. */
        if (!in_place)
            first = format("%s%s", first, line);
        else if (!host_value(host, "default", inits[i].key))
            first = format("%s[default]\n%s%s\n", first, line, heading(init));
    }

    char *last;
    size_t len;
    struct extension ext = {.host = host, .out = open_memstream(&last, &len), .in_place = in_place};
    if (!ext.out)
        fail("out of memory");
    fputs(fallbacks, ext.out);
    extend_inits(&ext, init_name(host, 0), init_name(host, 1));
    add_providers(&ext, init_name(host, 0), options);
    if (fclose(ext.out) != 0)
        fail("out of memory");
    return (struct addition){first, last, ext.module, ext.differs};
}

struct addition addition_to(const struct host_config *host, const struct provider_options *options)
{
    return make_addition(host, options, true);
}

struct extended_config extend_config(const struct host_config *host,
                                     const struct provider_options *options)
{
    const char *lost = host->error ? NULL : lost_policy(host);
    if (lost)
        fail("%s. Set OPENSSL_CONF to the host's own config, or unset it.", lost);
    struct addition addition = make_addition(host, options, false);

    /* A config of our own is copied, since the result may well be saved in its place. */
    const char *hosts = is_generated(host) ? format("%s\n", strchrnul(host->text, '\n'))
                        : host->path       ? format("\n.include %s\n", as_value(host->path))
                                           : "";
    const char *text =
        format(GENERATED_HEADING
               "# The included file overrides the lines that come before it.\n[default]\n%s%s%s",
               addition.first, hosts, addition.last);

    /* Programs ignore a config that does not parse, and so would lose the host's policy. */
    CONF *parsed = parse_config(text);
    if (!parsed)
        fail("OpenSSL cannot include %s (%s). If it starts with a byte-order mark, remove that.",
             host->path, openssl_reason());
    return (struct extended_config){text, parsed, addition.differs};
}
