/* Tries a config in memory, before any program is made to depend on it. */
#pragma once

#include "host_config.h"

/*
 * Why `text` will not do in place of `base`, or NULL. It must keep all of base's settings, load
 * Tranche, and still work with the module gone. Warnings, if allowed, are printed; if not,
 * a weak preference for Tranche is an objection.
 */
const char *objection_to(const char *text, const struct host_config *base, bool needs_gcm,
                         bool allows_warnings);
