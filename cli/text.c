#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/asn1.h>
#include <openssl/err.h>

int failure_status = EXIT_FAILURE;

void fail(const char *pattern, ...)
{
    va_list args;
    va_start(args, pattern);
    fputs("tranche: ", stderr);
    vfprintf(stderr, pattern, args);
    fputc('\n', stderr);
    va_end(args);
    exit(failure_status);
}

char *format(const char *pattern, ...)
{
    char *text;
    va_list args;
    va_start(args, pattern);
    int len = vasprintf(&text, pattern, args);
    va_end(args);
    if (len < 0)
        fail("out of memory");
    return text;
}

bool same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

const char *file_text(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return "";
    char *text = NULL;
    size_t room = 0;
    ssize_t len = getdelim(&text, &room, '\0', file);
    fclose(file);
    if (len > 0)
        return text;
    free(text);
    return "";
}

CONF *parse_config(const char *text)
{
    CONF *parsed = NCONF_new(NULL);
    BIO *source = BIO_new_mem_buf(text, -1);
    if (!parsed || !source)
        fail("out of memory");
    ERR_clear_error();
    return NCONF_load_bio(parsed, source, NULL) > 0 ? parsed : NULL;
}

const char *escaped(const char *text, const char *safe)
{
    char *result = format("%*s", 2 * (int)strlen(text) + 2, ""), *end = result;
    for (const char *c = text; *c; c++) {
        if (!isalnum((unsigned char)*c) && !strchr(safe, *c))
            *end++ = '\\';
        *end++ = *c == '\n' ? 'n' : *c == '\r' ? 'r' : *c;
    }
    *end = '\0';
    return result;
}

const char *as_value(const char *text)
{
    /* A blank at the end would be trimmed, backslash or not. */
    bool blank_end = *text && isspace((unsigned char)text[strlen(text) - 1]);
    return format("%s%s", escaped(text, "_-+.,:/?!=@ "), blank_end ? "\"\"" : "");
}

const char *heading(const char *section)
{
    return format("[%s]", escaped(section, "_-."));
}

const char *openssl_reason(void)
{
    const char *detail = "";
    unsigned long code = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL);
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    char *text = format("%s%s%s", reason ? reason : "no reason given", *detail ? ": " : "", detail);
    ERR_clear_error();
    return text;
}

const char *absolute(const char *path)
{
    char here[PATH_MAX];
    if (path[0] == '/')
        return path;
    if (!getcwd(here, sizeof here))
        fail("cannot find %s: %s", path, strerror(errno));
    return format("%s/%s", here, path);
}

void print_json_pair(const char *before, const char *key, const char *value)
{
    printf("%s\"%s\": %s", before, key, value ? "\"" : "null");
    if (!value)
        return;
    for (const unsigned char *c = (const unsigned char *)value; *c;) {
        unsigned long code;
        int len = UTF8_getc(c, (int)strnlen((const char *)c, 4), &code);
        /* Older versions of OpenSSL let surrogates and numbers past Unicode through. */
        if (len <= 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            fputs("\\ufffd", stdout);
        else if (code < ' ' || code == '"' || code == '\\')
            printf("\\u%04lx", code);
        else
            fwrite(c, 1, (size_t)len, stdout);
        c += len > 0 ? len : 1;
    }
    putchar('"');
}
