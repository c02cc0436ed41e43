/* The rules by which Linux sets AT_SECURE: see execve(2) and capabilities(7). */
#include "privileges.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "text.h"

/* Linux's limits on the first line of a script, and on scripts that interpret scripts. */
enum { FIRST_LINE_BYTES = 256, MOST_INTERPRETERS = 5 };

/* The file that execvp() would pick. */
static const char *find_in_path(const char *name)
{
    const char *search = getenv("PATH");
    char *folders = format("%s", search ? search : "/bin:/usr/bin");
    for (char *folder; !strchr(name, '/') && (folder = strsep(&folders, ":"));) {
        const char *path = format("%s/%s", *folder ? folder : ".", name);
        struct stat file;
        if (access(path, X_OK) == 0 && stat(path, &file) == 0 && S_ISREG(file.st_mode))
            return path;
    }
    return name;
}

/* The program that runs a script, or NULL if this is no script. */
static const char *interpreter_of(const char *path)
{
    char line[FIRST_LINE_BYTES], *rest;
    FILE *file = fopen(path, "re");
    bool script = file && fgets(line, sizeof line, file) && strncmp(line, "#!", 2) == 0;
    if (file)
        fclose(file);
    const char *word = script ? strtok_r(line + 2, " \t\n", &rest) : NULL;
    if (!word || strcmp(basename(word), "env") != 0)
        return word ? format("%s", word) : NULL;

    /* After `env` come its options and variables, and then a name that it looks up. */
    do
        word = strtok_r(NULL, " \t\n", &rest);
    while (word && (*word == '-' || strchr(word, '=')));
    return word ? find_in_path(format("%s", word)) : NULL;
}

static const char *privilege_of(const char *path, const struct stat *file)
{
    struct statvfs mount;
    if (statvfs(path, &mount) == 0 && mount.f_flag & ST_NOSUID)
        return NULL;
    if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        return "has file capabilities";
    if (prctl(PR_GET_NO_NEW_PRIVS, 0L, 0L, 0L, 0L) == 1)
        return NULL;
    if (file->st_mode & S_ISUID && file->st_uid != getuid())
        return "is setuid";
    if (file->st_mode & S_ISGID && file->st_mode & S_IXGRP && file->st_gid != getgid())
        return "is setgid";
    return NULL;
}

const char *why_privileged(const char *command)
{
    const char *path = find_in_path(command);
    struct stat file;
    for (int depth = 0; depth <= MOST_INTERPRETERS; depth++) {
        if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
            break;
        /* A script's own privileges are ignored. Those of its interpreter count. */
        const char *interpreter = interpreter_of(path);
        if (!interpreter) {
            const char *privilege = privilege_of(path, &file);
            return privilege ? format("%s%s %s", depth ? "its interpreter " : "", path, privilege)
                             : NULL;
        }
        path = interpreter;
    }
    return NULL;
}
