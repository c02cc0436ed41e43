#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "text.h"

enum { BAD_USAGE = 2, RUN_FAILED = 125 };

static const char help[] =
    "usage: tranche status [--all] [--json] [--pid N]\n"
    "       tranche speed [--json] [OPTION...] [ALGORITHM...]\n"
    "       tranche config [OPTION...]\n"
    "       tranche run [OPTION...] -- COMMAND [ARGUMENT...]\n"
    "       tranche enable [--dry-run] [--config FILE] [OPTION...]\n"
    "       tranche disable [--dry-run] [--config FILE]\n"
    "\n"
    "  status   Show who serves each algorithm under the current OpenSSL config.\n"
    "           Exits 0 only if Tranche serves AES-GCM; otherwise says why not.\n"
    "  speed    Time OpenSSL and Tranche side by side, for about five seconds.\n"
    "  config   Print an OpenSSL config that extends this host's with Tranche.\n"
    "  run      Check that Tranche will be used, and run a program with that config.\n"
    "  enable   Add Tranche to the system's OpenSSL config, for every program.\n"
    "  disable  Take it out again. Both need root.\n"
    "\n"
    "Options of status:\n"
    "  --all              List every algorithm, rather than group them by cipher.\n"
    "  --json             Print JSON, for monitoring. Also for speed.\n"
    "  --pid N            Show what Tranche has served in a running process.\n"
    "\n"
    "Options of enable and disable:\n"
    "  --dry-run          Show the change, and do not make it.\n"
    "  --config FILE      Change this file, rather than the system's openssl.cnf.\n"
    "\n"
    "Options of speed, config, run and enable:\n"
    "  --disable LIST     CPU features to leave unused: aes,clmul forces bitsliced GCM.\n"
    "  --algorithms LIST  Offer or time only these, such as aes-gcm.\n"
    "  --module FILE      Load this tranche.so.\n"
    "\n"
    "  --help, --version\n"
    "\n"
    "Examples:\n"
    "  tranche run -- tranche status\n"
    "  tranche run -- openssl speed -evp aes-128-gcm\n"
    "  tranche config > tranche.cnf\n";

struct arguments {
    struct provider_options provider;
    struct switch_options change;
    bool json, all;
    long pid;
};

static _Noreturn void bad_usage(const char *complaint)
{
    failure_status = failure_status == RUN_FAILED ? RUN_FAILED : BAD_USAGE;
    fail("%s. Try `tranche --help`.", complaint);
}

static _Noreturn void finish(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output: %s", strerror(errno));
    exit(status);
}

static long parse_pid(const char *text)
{
    char *end;
    long pid = strtol(text, &end, 10);
    if (*end || pid <= 0)
        bad_usage(format("--pid needs one process id, not \"%s\"", text));
    return pid;
}

static const char *add_to(const char *list, const char *names)
{
    return list ? format("%s,%s", list, names) : names;
}

/* Reads options from argv[optind] on. `allowed` has the letters of those that apply. */
static void parse_options(struct arguments *arguments, int argc, char **argv, const char *allowed)
{
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {"json", no_argument, NULL, 'j'},
        {"pid", required_argument, NULL, 'p'},
        {"disable", required_argument, NULL, 'd'},
        {"algorithms", required_argument, NULL, 'a'},
        {"module", required_argument, NULL, 'm'},
        {"all", no_argument, NULL, 'A'},
        {"dry-run", no_argument, NULL, 'n'},
        {"config", required_argument, NULL, 'c'},
        {0},
    };
    for (;;) {
        const char *word = argv[optind];
        int letter = getopt_long(argc, argv, "+:hV", options, NULL);
        if (letter == -1)
            return;
        if (letter == 'h' || letter == 'V') {
            fputs(letter == 'h' ? help : "tranche " TRANCHE_VERSION "\n", stdout);
            finish(EXIT_SUCCESS);
        }
        if (!strchr(allowed, letter))
            bad_usage(format(letter == ':' ? "%s needs a value" : "no option %s here", word));

        if (letter == 'j')
            arguments->json = true;
        else if (letter == 'A')
            arguments->all = true;
        else if (letter == 'n')
            arguments->change.dry_run = true;
        else if (letter == 'c')
            arguments->change.config = optarg;
        else if (letter == 'p')
            arguments->pid = parse_pid(optarg);
        else if (letter == 'd')
            arguments->provider.disable = add_to(arguments->provider.disable, optarg);
        else if (letter == 'a')
            arguments->provider.algorithms = add_to(arguments->provider.algorithms, optarg);
        else
            arguments->provider.module = optarg;
    }
}

/* For a subcommand that takes nothing but options. */
static struct arguments only_options(int argc, char **argv, const char *allowed)
{
    const char *subcommand = argv[optind - 1];
    struct arguments arguments = {0};
    parse_options(&arguments, argc, argv, allowed);
    if (optind < argc)
        bad_usage(format("%s takes no argument \"%s\"", subcommand, argv[optind]));
    return arguments;
}

/* Algorithms may come before, between and after the options. */
static int speed(int argc, char **argv)
{
    struct arguments arguments = {0};
    const char **algorithms = &arguments.provider.algorithms;
    parse_options(&arguments, argc, argv, "damj");
    while (optind < argc) {
        *algorithms = add_to(*algorithms, argv[optind++]);
        parse_options(&arguments, argc, argv, "damj");
    }
    failure_status = BAD_USAGE;
    const struct speed_row *rows = speed_rows(*algorithms);
    failure_status = EXIT_FAILURE;
    return show_speed(rows, &arguments.provider, arguments.json);
}

int main(int argc, char **argv)
{
    parse_options(&(struct arguments){0}, argc, argv, "");
    if (optind == argc)
        bad_usage("name a subcommand: status, speed, config, run, enable or disable");
    const char *subcommand = argv[optind++];

    if (strcmp(subcommand, "run") == 0) {
        failure_status = RUN_FAILED;
        struct arguments arguments = {0};
        parse_options(&arguments, argc, argv, "dam");
        if (optind == argc)
            bad_usage("run needs a command");
        return run_command(argv + optind, &arguments.provider);
    }
    if (strcmp(subcommand, "status") == 0) {
        struct arguments arguments = only_options(argc, argv, "Ajp");
        finish(arguments.pid ? show_process(arguments.pid, arguments.json)
                             : show_status(arguments.json, arguments.all));
    }
    if (strcmp(subcommand, "speed") == 0)
        finish(speed(argc, argv));
    if (strcmp(subcommand, "config") == 0) {
        struct arguments arguments = only_options(argc, argv, "dam");
        finish(print_config(&arguments.provider));
    }
    if (strcmp(subcommand, "enable") == 0) {
        struct arguments arguments = only_options(argc, argv, "damnc");
        finish(enable(&arguments.change, &arguments.provider));
    }
    if (strcmp(subcommand, "disable") == 0) {
        struct arguments arguments = only_options(argc, argv, "nc");
        finish(disable(&arguments.change));
    }
    bad_usage(format("no subcommand \"%s\"", subcommand));
}
