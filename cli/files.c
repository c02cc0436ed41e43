#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "text.h"

const char *folder_of(const char *path)
{
    return dirname(format("%s", path));
}

/* Above the end of a path, a sticky bit or the user's own group does no harm. */
static bool is_open(const char *path, bool above)
{
    struct stat part;
    if (stat(path, &part) != 0 || (part.st_uid != 0 && part.st_uid != geteuid()))
        return true;
    if (above && part.st_mode & S_ISVTX)
        return false;
    return part.st_mode & (above && part.st_gid == getegid() ? S_IWOTH : S_IWOTH | S_IWGRP);
}

static bool is_closed(const char *path, bool above)
{
    struct stat part;
    return stat(path, &part) != 0 || !(part.st_mode & (above ? S_IXOTH : S_IROTH));
}

static const char *first_part(const char *path, bool (*is_amiss)(const char *, bool above))
{
    for (bool above = false;; path = folder_of(path), above = true) {
        if (is_amiss(path, above))
            return path;
        if (!path[strspn(path, "/")])
            return NULL;
    }
}

bool others_can_write(const char *path)
{
    return is_open(path, false);
}

const char *part_open_to_others(const char *path)
{
    return first_part(path, is_open);
}

const char *part_closed_to_others(const char *path)
{
    return first_part(path, is_closed);
}

static bool copy_attributes(int file, const char *model)
{
    struct stat old;
    if (stat(model, &old) != 0 || fchown(file, old.st_uid, old.st_gid) != 0 ||
        fchmod(file, old.st_mode & 07777) != 0)
        return false;

    static char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX];
    ssize_t len = listxattr(model, names, sizeof names);
    for (ssize_t at = 0; at < len; at += (ssize_t)strlen(names + at) + 1) {
        const char *name = names + at;
        /* These vouch for the old contents. */
        if (same(name, "security.ima") || same(name, "security.evm"))
            continue;
        ssize_t size = getxattr(model, name, value, sizeof value);
        if (size < 0 || (fsetxattr(file, name, value, (size_t)size, 0) != 0 && errno != ENOTSUP))
            return false;
    }
    return true;
}

static bool put(const char *path, const char *text, bool keeps_attributes)
{
    /* The suffix keeps OpenSSL from reading the draft, in a folder that it includes. */
    char *draft = format("%s.XXXXXX", path);
    int file = mkstemp(draft);
    if (file < 0)
        return false;
    bool done = dprintf(file, "%s", text) >= 0 &&
                (keeps_attributes ? copy_attributes(file, path) : fchmod(file, 0644) == 0) &&
                fsync(file) == 0 && rename(draft, path) == 0;
    int error = errno;
    close(file);
    if (!done)
        unlink(draft);
    errno = error;
    return done;
}

bool write_for_all(const char *path, const char *text)
{
    return put(path, text, false);
}

bool rewrite(const char *path, const char *text)
{
    return put(path, text, true);
}
