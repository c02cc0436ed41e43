/* The subcommands. Each returns its exit status. */
#pragma once

#include "extend.h"
#include "speed_rows.h"

int show_status(bool json, bool all);
int show_process(long pid, bool json);
int show_speed(const struct speed_row *rows, const struct provider_options *options, bool json);
int print_config(const struct provider_options *options);

struct switch_options {
    const char *config; /* NULL for the system's. */
    bool dry_run;
};

int enable(const struct switch_options *options, const struct provider_options *provider);
int disable(const struct switch_options *options);

/* Returns only if the command could not be started. */
int run_command(char **command, const struct provider_options *options);
