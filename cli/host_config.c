#include "host_config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <openssl/err.h>

#include "text.h"

/* OpenSSL carries on past an include that it cannot open, but leaves the reason on its queue. */
static void note_skipped_include(struct host_config *host)
{
    unsigned long code = ERR_peek_error();
    if (!ERR_SYSTEM_ERROR(code))
        return;
    host->skipped = openssl_reason();
    if (ERR_GET_REASON(code) == EMFILE)
        host->error = format("%s includes itself, or a file that does", host->path);
}

static struct host_config no_config(void)
{
    /* Or some later call would load the config before the survey does, and hide its errors. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
    ERR_clear_error();
    struct host_config host = {.text = "", .parsed = NCONF_new(NULL)};
    if (!host.parsed)
        fail("out of memory");
    return host;
}

struct host_config host_config_at(const char *path)
{
    struct host_config host = no_config();
    host.path = absolute(path);
    struct stat file;
    mode_t mode = stat(path, &file) == 0 ? file.st_mode : 0;
    if (S_ISDIR(mode))
        host.error = format("%s is a folder, not a config file", host.path);
    else if (S_ISFIFO(mode))
        host.error = format("%s is a pipe, which can be read only once", host.path);
    else if (NCONF_load(host.parsed, host.path, NULL) <= 0)
        host.error = format("cannot read %s (%s)", host.path, openssl_reason());
    else
        note_skipped_include(&host);
    if (!host.error)
        host.text = file_text(host.path);
    const char *cr = strchr(host.text, '\r');
    if (cr && cr[1] && !strchr(host.text, '\n'))
        host.error =
            format("%s ends its lines with CR alone, so OpenSSL reads it as one line", host.path);
    return host;
}

struct host_config host_config_of(const char *path, const char *text)
{
    struct host_config host = no_config();
    CONF *parsed = parse_config(text);
    host.path = path;
    host.text = text;
    if (parsed) {
        host.parsed = parsed;
        note_skipped_include(&host);
    } else {
        host.error = format("cannot read %s (%s)", path, openssl_reason());
    }
    return host;
}

const char *system_config_path(void)
{
    return format("%s/openssl.cnf", OPENSSL_info(OPENSSL_INFO_CONFIG_DIR));
}

struct host_config host_config_read(void)
{
    const char *name = CONF_get1_default_config_file();
    if (!name)
        fail("out of memory");

    /* OpenSSL may have been installed without a file, but one that the user names must exist. */
    struct stat file;
    if (!*name || (stat(name, &file) != 0 && errno == ENOENT && !getenv("OPENSSL_CONF")))
        return no_config();
    return host_config_at(name);
}

STACK_OF(CONF_VALUE) * host_lines(const struct host_config *host, const char *section)
{
    return section ? NCONF_get_section(host->parsed, section) : NULL;
}

/* Not NCONF_get_string(), which falls back on the default section, as OpenSSL's loader does not. */
const char *host_value(const struct host_config *host, const char *section, const char *key)
{
    STACK_OF(CONF_VALUE) *lines = host_lines(host, section);
    for (int i = 0; i < sk_CONF_VALUE_num(lines); i++)
        if (strcmp(sk_CONF_VALUE_value(lines, i)->name, key) == 0)
            return sk_CONF_VALUE_value(lines, i)->value;
    return NULL;
}

bool is_for_module(const CONF_VALUE *line, const char *module)
{
    size_t len = strlen(module);
    return strncmp(line->name, module, len) == 0 && (!line->name[len] || line->name[len] == '.');
}

const char *host_module_section(const struct host_config *host, const char *init,
                                const char *module, const char *key)
{
    STACK_OF(CONF_VALUE) *lines = host_lines(host, init);
    for (int i = sk_CONF_VALUE_num(lines) - 1; i >= 0; i--) {
        const CONF_VALUE *line = sk_CONF_VALUE_value(lines, i);
        if (is_for_module(line, module) && host_value(host, line->value, key))
            return line->value;
    }
    return NULL;
}

const char *host_query(const struct host_config *host, const char *init)
{
    const char *section = host_module_section(host, init, "alg_section", "default_properties");
    return host_value(host, section, "default_properties");
}

static const char *section_in_list(const struct host_config *host, const char *list,
                                   const char *provider)
{
    STACK_OF(CONF_VALUE) *lines = host_lines(host, list);
    for (int i = 0; i < sk_CONF_VALUE_num(lines); i++) {
        const CONF_VALUE *line = sk_CONF_VALUE_value(lines, i);
        /* It goes by its `identity`, or else by its key, which may be `prefix.name`. */
        const char *name = host_value(host, line->value, "identity");
        const char *dot = strchr(line->name, '.');
        if (!name)
            name = dot ? dot + 1 : line->name;
        if (strcmp(name, provider) == 0)
            return line->value;
    }
    return NULL;
}

const char *host_provider_section(const struct host_config *host, const char *init,
                                  const char *provider)
{
    STACK_OF(CONF_VALUE) *lines = host_lines(host, init);
    const char *section = NULL;
    for (int i = 0; !section && i < sk_CONF_VALUE_num(lines); i++)
        if (is_for_module(sk_CONF_VALUE_value(lines, i), "providers"))
            section = section_in_list(host, sk_CONF_VALUE_value(lines, i)->value, provider);
    return section;
}
