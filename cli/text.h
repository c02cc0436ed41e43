/* Strings and messages. The command is short-lived, so the strings made here are never freed. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include <openssl/conf.h>

/* The exit status of fail(). `tranche run` sets one that its command is unlikely to use. */
extern int failure_status;

__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *pattern, ...);
__attribute__((format(printf, 1, 2), returns_nonnull)) char *format(const char *pattern, ...);

/* Whether two strings are equal, and neither is NULL. */
bool same(const char *a, const char *b);

/* The text of a regular file, or "" if it cannot be read. */
const char *file_text(const char *path);

/* Returns NULL, with the reason on OpenSSL's queue, if the text is not a config. */
CONF *parse_config(const char *text);

/* With a backslash before all but letters, digits and the characters of `safe`. */
const char *escaped(const char *text, const char *safe);

/* A value, and the line that opens a section, as a config must have them. */
const char *as_value(const char *text);
const char *heading(const char *section);

/* The first error on OpenSSL's queue, which is the cause of the rest. Empties the queue. */
const char *openssl_reason(void);

/* `path`, made independent of the working directory. Symbolic links are kept. */
const char *absolute(const char *path);

/* Prints `before`, then "key": "value", or "key": null. Bytes that are not UTF-8 become U+FFFD. */
void print_json_pair(const char *before, const char *key, const char *value);
