/* The subcommands. Each returns its exit status. */
#pragma once

#include "extend.h"

int show_status(bool json, bool all);
int show_process(long pid, bool json);
int print_config(const struct provider_options *options);

/* Returns only if the command could not be started. */
int run_command(char **command, const struct provider_options *options);
