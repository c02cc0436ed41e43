/*
 * `tranche enable` and `tranche disable`. The lines go in the distribution's drop-in folder, or
 * else in the config itself: a program that is confined or chrooted may be unable to read another
 * file. They refer to no file but the module, and OpenSSL carries on without that.
 */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "drop_in.h"
#include "files.h"
#include "marks.h"
#include "text.h"
#include "trial.h"

static const char notice[] = "# These lines load Tranche. `tranche disable` removes them.\n";

/* A text of NULL means that there is no such file. */
struct change {
    const char *path, *old, *new;
    struct change *next;
};

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *exact_text(const char *path)
{
    struct stat file;
    if (lstat(path, &file) != 0 && errno == ENOENT)
        return NULL;
    if (access(path, R_OK) != 0 || stat(path, &file) != 0)
        fail("cannot read %s: %m", path);
    const char *text = file_text(path);
    if (!S_ISREG(file.st_mode) || strlen(text) != (size_t)file.st_size)
        fail("%s is not a text file", path);
    return text;
}

static struct change *removal_from(const char *path, struct change *next)
{
    struct change *change = malloc(sizeof *change);
    if (!change)
        fail("out of memory");
    const char *old = exact_text(path);
    *change = (struct change){path, old, old ? without_marked_lines(old) : NULL, next};
    return change;
}

/* The changes that would disable Tranche. The first is to the config, by its real name. */
static struct change *plan_removal(const char *command, const struct switch_options *options)
{
    if (geteuid() != 0 && !options->dry_run)
        fail("only root may %s Tranche. --dry-run shows what would change.", command);
    const char *name = options->config ? absolute(options->config) : system_config_path();
    const char *config = realpath(name, NULL);
    if (!config && options->config)
        fail("cannot read %s: %m", name);
    config = config ? config : name;

    /* It is held until the command exits, so that two of them take turns. */
    int lock = open(folder_of(config), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0 && !options->dry_run)
        flock(lock, LOCK_EX);

    /* A drop-in is found even if the config has stopped including its folder. */
    glob_t found = {0};
    glob(format("%s/*/" DROP_IN_NAME, escaped(folder_of(config), "/")), 0, NULL, &found);
    struct change *drop_ins = NULL;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        /* A folder may be there under two names. */
        char real[PATH_MAX];
        const char *path = format("%s", found.gl_pathv[i]), *text = file_text(path);
        if (same(path, realpath(path, real)) && !same(text, without_marked_lines(text)))
            drop_ins = removal_from(path, drop_ins);
    }
    globfree(&found);
    return removal_from(config, drop_ins);
}

static bool is_unchanged(const char *old, const char *new)
{
    return old == new || same(old, new);
}

static void apply(const struct change *change)
{
    if (!is_unchanged(change->old, exact_text(change->path)))
        fail("%s has just been edited, so it is left alone. Try again.", change->path);
    bool done = !change->new  ? unlink(change->path) == 0
                : change->old ? rewrite(change->path, change->new)
                              : write_for_all(change->path, change->new);
    if (!done)
        fail("cannot change %s: %m", change->path);
}

static void forget(struct change *changes)
{
    for (struct change *next; changes; changes = next) {
        next = changes->next;
        free(changes);
    }
}

/* Frees the changes, and returns whether there was anything to do. */
static bool carry_out(struct change *changes, bool dry_run)
{
    bool any = false;
    for (const struct change *each = changes; each; each = each->next) {
        if (is_unchanged(each->old, each->new))
            continue;
        any = true;
        if (!dry_run)
            apply(each);
        printf("%s %s\n",
               !each->new   ? (dry_run ? "Would remove" : "Removed")
               : !each->old ? (dry_run ? "Would create" : "Created")
                            : (dry_run ? "Would change" : "Changed"),
               each->path);
        if (dry_run) {
            print_marked_lines("-", or_empty(each->old));
            print_marked_lines("+", or_empty(each->new));
        }
    }
    forget(changes);
    return any;
}

/* Every program will run this file's code, setuid ones included. */
static void check_module(const char *module)
{
    const char *names[] = {module, realpath(module, NULL)};
    if (!names[1])
        fail("cannot read the module %s: %m. Name it with --module.", module);
    for (size_t i = 0; i < 2; i++) {
        const char *open = part_open_to_others(names[i]), *closed = part_closed_to_others(names[i]);
        if (open || closed)
            fail("will not have every program load %s, since %s %s. Install Tranche first.", module,
                 open ? "a user other than root can change" : "some users cannot read",
                 open ? open : closed);
    }
}

static const char *block_after(const char *text, const char *lines, enum preparation preparation)
{
    const char *section = section_after(text);
    if (!section)
        fail("cannot tell in which section the config ends");
    return marked_block(format("%s%s", notice, lines), heading(section), preparation);
}

/* Returns NULL if it will do. OpenSSL reads a folder in no set order, so both ends are tried. */
static const char *plan_drop_in(struct change *config, struct drop_in drop_in,
                                const struct host_config *base, struct addition addition,
                                bool needs_gcm)
{
    struct change *ours = config->next;
    while (ours && !same(ours->path, drop_in.path))
        ours = ours->next;
    if (!ours)
        ours = config->next = removal_from(drop_in.path, config->next);
    if (ours->new)
        return format("%s holds settings of yours", ours->path);
    if (part_closed_to_others(format("%s/.", folder_of(ours->path))))
        return "some users cannot read it";

    const char *block =
        block_after(drop_in.before, format("%s%s", addition.first, addition.last), FILE_CREATED);
    const char *orders[] = {format("%s%s", block, drop_in.others),
                            format("%s%s", drop_in.others, block)};
    for (size_t i = 0; i < 2; i++) {
        const char *text = format("%s%s%s", drop_in.before, orders[i], drop_in.after);
        const char *objection = objection_to(text, base, needs_gcm, false);
        if (objection)
            return objection;
    }
    ours->new = block;
    return NULL;
}

/* `text` with the addition around it, after any byte-order mark. */
static const char *surrounded(const char *text, struct addition addition, bool is_new)
{
    const int mark = byte_order_mark(text);
    const char *last_newline = strrchr(text, '\n');
    const bool unended = *(last_newline ? last_newline + 1 : text + mark) != '\0';
    const char *first = *addition.first ? block_after("", addition.first, AS_IT_WAS) : "";
    const char *last = block_after(text, addition.last,
                                   is_new    ? FILE_CREATED
                                   : unended ? LINE_ENDED
                                             : AS_IT_WAS);
    return format("%.*s%s%s%s", mark, text, first, text + mark, last);
}

static void plan_addition(struct change *config, const struct provider_options *options)
{
    const char *text = or_empty(config->new);
    struct host_config as_it_is = host_config_of(config->path, text);
    struct host_config base = before_enabling(&as_it_is);
    struct addition addition = addition_to(&base, options);
    if (!addition.differs)
        return;
    check_module(addition.module);

    const bool needs_gcm = !options->algorithms;
    struct drop_in drop_in = find_drop_in(config->path, text);
    if (drop_in.path) {
        const char *objection = plan_drop_in(config, drop_in, &base, addition, needs_gcm);
        if (!objection)
            return;
        printf("Not using %s: %s.\n", folder_of(drop_in.path), objection);
    }
    const char *objection =
        objection_to(surrounded(base.text, addition, !config->new), &base, needs_gcm, true);
    if (objection)
        fail("%s is left alone, since a trial on a copy failed: %s.", config->path, objection);
    config->new = surrounded(text, addition, !config->new);
}

int enable(const struct switch_options *options, const struct provider_options *provider)
{
    struct change *changes = plan_removal("enable", options);
    /* Some distributions' OpenSSL follows the kernel in this, whatever the config says. */
    if (*file_text("/proc/sys/crypto/fips_enabled") == '1')
        fail("the kernel is in FIPS mode, and Tranche is not a validated module.");
    plan_addition(changes, provider);
    if (!carry_out(changes, options->dry_run))
        puts("Tranche is already enabled.");
    else if (!options->dry_run)
        puts("Tranche is enabled. Restart services to move them to it, and check each with "
             "`tranche status --pid`.");
    if (!options->config && getenv("OPENSSL_CONF"))
        fputs("tranche: OPENSSL_CONF is set here, and programs that inherit it read that file "
              "instead.\n",
              stderr);
    return EXIT_SUCCESS;
}

int disable(const struct switch_options *options)
{
    if (!carry_out(plan_removal("disable", options), options->dry_run))
        puts("Tranche is not enabled.");
    else if (!options->dry_run)
        puts("Tranche is disabled. Running programs keep it until they are restarted.");
    return EXIT_SUCCESS;
}
