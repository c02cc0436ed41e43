/* Where in a config `tranche enable` puts its lines, and what the config is without them. */
#pragma once

#include "host_config.h"

#define DROP_IN_NAME "tranche.cnf"

/* A config's text, cut at the line that includes its drop-in folder. */
struct drop_in {
    const char *path; /* Of our file in that folder. NULL if there is no folder. */
    const char *before, *after;
    const char *others; /* Lines that stand for all in the folder that is not ours. */
};

/* Only a folder beside the config counts, and not one that is meant for engines. */
struct drop_in find_drop_in(const char *config, const char *text);

/* The section that a line after `text` would belong to. NULL if the text does not parse. */
const char *section_after(const char *text);

/* Its text is the very pointer `host->text`, unless `tranche enable` has added to the config. */
struct host_config before_enabling(const struct host_config *host);
