/* As LD_PRELOAD, makes OpenSSL report CPU_SETTINGS as its own, or none if that is empty. */
#include <dlfcn.h>
#include <stdlib.h>

#include <openssl/crypto.h>

__attribute__((visibility("default"))) const char *OPENSSL_info(int type)
{
    const char *settings = getenv("CPU_SETTINGS");
    if (type == OPENSSL_INFO_CPU_SETTINGS)
        return settings && *settings ? settings : NULL;
    const char *(*real)(int);
    *(void **)&real = dlsym(RTLD_NEXT, "OPENSSL_info");
    return real(type);
}
