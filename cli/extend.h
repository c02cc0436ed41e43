/* Writes the lines that add Tranche to the host's config. */
#pragma once

#include "host_config.h"

/* The keys of the provider's section. NULL keeps what the host's config says. */
struct provider_options {
    const char *module, *disable, *algorithms;
};

/* A config that includes the host's. */
struct extended_config {
    const char *text;
    CONF *parsed;
    bool differs; /* False if the host's config has all these settings already. */
};

/* Lines for the top and the bottom of the host's own file. */
struct addition {
    const char *first, *last;
    const char *module;
    bool differs;
};

/* Both exit, with the reason, if Tranche cannot be added without overriding the host's policy. */
struct addition addition_to(const struct host_config *host, const struct provider_options *options);
struct extended_config extend_config(const struct host_config *host,
                                     const struct provider_options *options);

/* Where this build of the command expects the provider. */
extern const char default_module[];
