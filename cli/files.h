/* Files that other programs will trust. */
#pragma once

#include <stdbool.h>

/* Whether anyone but root and this user could change the file or folder. */
bool others_can_write(const char *path);

/* The first part of an absolute path by which another user could replace its end. Or NULL. */
const char *part_open_to_others(const char *path);

/* The first part of it that keeps some user from reading its end. Or NULL. */
const char *part_closed_to_others(const char *path);

/* These leave a reader with the old contents or the new. On failure, errno says why. */
bool write_for_all(const char *path, const char *text);
bool rewrite(const char *path, const char *text); /* Keeps owner, mode, ACL and security label. */

const char *folder_of(const char *path);
