/* OpenSSL ignores OPENSSL_CONF in a program that gains privileges as it starts. */
#pragma once

/* Why execvp() would give this command privileges, as in "/bin/su is setuid". Or NULL. */
const char *why_privileged(const char *command);
