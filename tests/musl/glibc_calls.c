/*
 * Debian has no OpenSSL or jansson for musl. Its static ones ask for only these few calls that musl
 * lacks, so `scripts/test musl` links them again with this file. Tranche itself never sees it.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>

/* _FORTIFY_SOURCE's calls, without their checks. */

void *__memcpy_chk(void *to, const void *from, size_t len, size_t room)
{
    return memcpy(to, from, len);
}

void *__memset_chk(void *to, int byte, size_t len, size_t room)
{
    return memset(to, byte, len);
}

char *__strcat_chk(char *to, const char *from, size_t room)
{
    return strcat(to, from);
}

char *__strncpy_chk(char *to, const char *from, size_t len, size_t room)
{
    return strncpy(to, from, len);
}

long __fdelt_chk(long fd)
{
    return fd / (8 * (long)sizeof(fd_mask));
}

int __vfprintf_chk(FILE *file, int level, const char *format, va_list values)
{
    return vfprintf(file, format, values);
}

int __vsnprintf_chk(char *to, size_t len, int level, size_t room, const char *format,
                    va_list values)
{
    return vsnprintf(to, len, format, values);
}

#define RETURN_WITH_VALUES(call) \
    va_list values;              \
    va_start(values, format);    \
    int result = call;           \
    va_end(values);              \
    return result

int __fprintf_chk(FILE *file, int level, const char *format, ...)
{
    RETURN_WITH_VALUES(vfprintf(file, format, values));
}

int __snprintf_chk(char *to, size_t len, int level, size_t room, const char *format, ...)
{
    RETURN_WITH_VALUES(vsnprintf(to, len, format, values));
}

int __sprintf_chk(char *to, int level, size_t room, const char *format, ...)
{
    RETURN_WITH_VALUES(vsprintf(to, format, values));
}

/* No test logs to the system, or starts an asynchronous job. */

static void never_called(void)
{
    abort();
}

void __syslog_chk(void) __attribute__((alias("never_called")));
void getcontext(void) __attribute__((alias("never_called")));
void makecontext(void) __attribute__((alias("never_called")));
void setcontext(void) __attribute__((alias("never_called")));
