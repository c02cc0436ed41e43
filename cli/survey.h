/* Loads OpenSSL's config as any program would, and finds out who then does the work. */
#pragma once

#include <stddef.h>

#include "catalogue.h"
#include "host_config.h"

struct service {
    const char *algorithm;
    const struct primitive *primitive;
    const struct cipher_row *cipher; /* NULL for a digest. */
    const char *server;              /* "tranche", "default", "engine ID" and so on, or NULL. */
    const char *kernel;              /* NULL unless the server is Tranche's provider or engine. */
    const char *error;               /* Why a trial operation failed, or NULL. */
    bool by_engine;
    bool in_stock; /* The default provider has it. */
    bool tables;   /* It is left to OpenSSL's own code, which indexes tables by secrets. */
};

struct survey {
    struct host_config host;
    const char *rejection; /* Why OpenSSL stopped partway through the config, or NULL. */
    const char *module;    /* The file that the provider was loaded from, or NULL. */
    const char *picks;     /* Its build info, or the engine's. NULL if neither is loaded. */
    struct service services[MAX_CIPHERS + DIGEST_COUNT];
    size_t count;
    struct service random; /* `algorithm` names the generator and what it runs on. */
};

/* Call it once: the config stays loaded. */
void take_survey(struct survey *survey, struct host_config host);

/* The provider's build info if it is Tranche, under whatever name the config gave it. Or NULL. */
const char *picks_of(const OSSL_PROVIDER *provider);

/* The name in reports: the first of `names`, except that SHA2-256 is known as SHA256. */
const char *report_name(const char *names);

/* Whether any provider has a cipher that meets the query. */
bool can_fetch(const char *name, const char *query);

/* The values of `key` in build info such as "aes=aesni failed=aes/vaes", or NULL. */
const char *picks_value(const char *picks, const char *key);

struct problem {
    const char *id; /* NULL if Tranche serves AES-GCM and all is well. */
    const char *cause, *fix;
};

struct problem diagnose(const struct survey *survey);

/*
 * What is amiss without being a failure, in a list that ends in a NULL id. Call it last, since it
 * changes the default properties.
 */
const struct problem *warnings(const struct survey *survey);
void print_warnings(const struct problem *list);
