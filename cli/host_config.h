/* The config file that OpenSSL would read here: OPENSSL_CONF, or else the system's. */
#pragma once

#include <stdbool.h>

#include <openssl/conf.h>

struct host_config {
    const char *path;    /* Absolute, or NULL if there is no such file. */
    const char *text;    /* The file itself, without what it includes. Never NULL. */
    const char *error;   /* Why it cannot be read, or NULL. */
    const char *skipped; /* Why a file that it includes was left out, or NULL. */
    CONF *parsed;
};

struct host_config host_config_read(void);
struct host_config host_config_at(const char *path);

/* As if the file had this text. */
struct host_config host_config_of(const char *path, const char *text);

/* The file that OpenSSL reads when OPENSSL_CONF is not set. It may not exist. */
const char *system_config_path(void);

/*
 * The lines of a section, in the order in which OpenSSL applies them, or NULL. Those before the
 * first heading are the section "default". Here and below, a section's name may be NULL.
 */
STACK_OF(CONF_VALUE) * host_lines(const struct host_config *host, const char *section);

/* The value of a key, or NULL. */
const char *host_value(const struct host_config *host, const char *section, const char *key);

/*
 * An init section names a section for each of OpenSSL's modules, and may name several, as `module`
 * and `module.suffix`. This is the last of them that has `key`, and so decides it. Or NULL.
 */
const char *host_module_section(const struct host_config *host, const char *init,
                                const char *module, const char *key);

/* Whether a line of an init section is one of those. */
bool is_for_module(const CONF_VALUE *line, const char *module);

/* The default property query that an init section leaves in force, or NULL. */
const char *host_query(const struct host_config *host, const char *init);

/* The first section that configures a provider, given the init section that lists it. Or NULL. */
const char *host_provider_section(const struct host_config *host, const char *init,
                                  const char *provider);
