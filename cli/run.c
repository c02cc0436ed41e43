/*
 * The command takes this process's place, so signals and exit status need no passing on. It may
 * read its config at any later time and as another user, and OpenSSL ignores one that is missing.
 * So the config is a lasting file that all may read and only its owner may write. It is named
 * after its contents, so that runs with the same settings share it.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/kernel.h"
#include "commands.h"
#include "files.h"
#include "privileges.h"
#include "survey.h"
#include "text.h"

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127 };

static const char choose_another[] = "Set TRANCHE_RUN_DIR to a folder of your own.";

/* Not /tmp, which is swept, nor XDG_RUNTIME_DIR, which goes at logout. */
static const char *folder_name(void)
{
    const char *chosen = getenv("TRANCHE_RUN_DIR");
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (chosen && *chosen)
        return absolute(chosen);
    if (geteuid() == 0)
        return "/run/tranche";
    if (state && *state == '/')
        return format("%s/tranche", state);
    if (home && *home == '/')
        return format("%s/.local/state/tranche", home);
    fail("there is no HOME to keep the config in. %s", choose_another);
}

static void make_folders(const char *path)
{
    mode_t mask = umask(022);
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        const char *part = format("%.*s", (int)(end - path), path);
        if (access(part, F_OK) != 0 && mkdir(part, 0755) != 0 && errno != EEXIST)
            fail("cannot create %s: %s. %s", part, strerror(errno), choose_another);
    }
    umask(mask);
}

/* Whoever can replace the config can have any code loaded into the command. */
static const char *safe_folder(void)
{
    const char *name = folder_name();
    make_folders(name);
    const char *folder = realpath(name, NULL);
    if (!folder)
        fail("cannot use %s: %s. %s", name, strerror(errno), choose_another);
    const char *open = part_open_to_others(folder);
    if (open)
        fail("will not keep a config under %s, where another user can write. %s", open,
             choose_another);
    return folder;
}

static bool already_holds(const char *path, const char *text)
{
    struct stat file;
    return lstat(path, &file) == 0 && S_ISREG(file.st_mode) && (file.st_mode & 0444) == 0444 &&
           !others_can_write(path) && (size_t)file.st_size == strlen(text) &&
           same(file_text(path), text);
}

static const char *store(const char *text)
{
    size_t len = strlen(text);
    const char *folder = safe_folder();
    const char *path =
        format("%s/%016" PRIx64 ".cnf", folder, known_checksum((const uint8_t *)text, len));
    if (already_holds(path, text))
        return path; /* The folder may be full, or read-only. */
    if (!write_for_all(path, text))
        fail("cannot write in %s: %s. %s", folder, strerror(errno), choose_another);
    return path;
}

static const char *config_for(const struct provider_options *options)
{
    struct host_config host = host_config_read();
    struct extended_config extended = extend_config(&host, options);
    return extended.differs ? store(extended.text) : host.path;
}

int run_command(char **command, const struct provider_options *options)
{
    const char *privilege = why_privileged(command[0]);
    if (privilege)
        fail("not running %s: %s, so OpenSSL would ignore Tranche's config.\nGain the privileges "
             "first, as in `sudo tranche run -- COMMAND`.",
             command[0], privilege);
    if (setenv("OPENSSL_CONF", config_for(options), 1) != 0)
        fail("out of memory");

    struct survey survey;
    take_survey(&survey, host_config_read());
    struct problem problem = diagnose(&survey);
    if (problem.id)
        fail("not running %s: %s.\n%s", command[0], problem.cause, problem.fix);
    print_warnings(warnings(&survey));

    execvp(command[0], command);
    int error = errno;
    fprintf(stderr, "tranche: cannot run %s: %s\n", command[0], strerror(error));
    return error == ENOENT ? NOT_FOUND : CANNOT_EXECUTE;
}
