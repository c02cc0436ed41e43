/* What a host's config asks for that Tranche must not override. */
#pragma once

#include "host_config.h"

/* The first line of every generated config. */
#define GENERATED_HEADING "# Written by tranche, for use as OPENSSL_CONF. See tranche.cnf(5).\n"

/* The clause that prefers Tranche. Unlike one on `provider`, no program's own query replaces it. */
#define PREFERENCE "?tranche.preferred=yes"

bool is_generated(const struct host_config *host);
bool asks_for_fips(const struct host_config *host, const char *init);

/* Of a property query, which may be NULL. */
bool has_preference(const char *query);
bool chooses_another_provider(const char *query);

/*
 * `host` is `base` with Tranche added. These return the first setting of base's that it has lost,
 * for all programs or for those on OpenSSL 1.1.1. Or NULL.
 */
const CONF_VALUE *changed_setting(const struct host_config *host, const struct host_config *base);
const CONF_VALUE *hidden_from_old_openssl(const struct host_config *host,
                                          const struct host_config *base);

/* What a generated or enabled config has lost of the host's, as that is now. Or NULL. */
const char *lost_policy(const struct host_config *host);
