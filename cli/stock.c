#include "stock.h"

#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

#include "base/bytes.h"
#include "catalogue.h"
#include "text.h"

/* Where `openssl info -cpusettings` shows each feature. */
static const struct flag {
    const char *label;
    int word, bit;
    cpu_features features;
    unsigned since; /* An earlier release shows the flag, but has no code for it. */
} flags[] = {
    {"OPENSSL_ia32cap=", 0, 57, CPU_AES, 0},
    {"OPENSSL_ia32cap=", 0, 33, CPU_CLMUL, 0},
    {"OPENSSL_ia32cap=", 0, 41, CPU_SSSE3, 0},
    {"OPENSSL_ia32cap=", 2, 34, CPU_FOREIGN_SM4, OPENSSL_RELEASE(3, 6)},
    {"OPENSSL_armcap=", 0, 10, CPU_FOREIGN_SM4, 0},
    {"OPENSSL_armcap=", 0, 2, CPU_AES, 0},
    {"OPENSSL_armcap=", 0, 5, CPU_CLMUL, 0},
    {"OPENSSL_armcap=", 0, 0, CPU_SSSE3, 0},
    {"OPENSSL_ppccap=", 0, 2, CPU_AES | CPU_CLMUL, 0},
    {"OPENSSL_ppccap=", 0, 1, CPU_SSSE3, 0},
    /* On s390x, an instruction's functions are counted from the top: AES-256 is 20, GHASH 65. */
    {":km:", 0, 63 - 20, CPU_AES, 0},
    {":kimd:", 1, 127 - 65, CPU_CLMUL, 0},
};

/* The list looks like "RV64GC_ZBA_ZKND_ZKNE". */
static bool has_extension(const char *list, const char *name)
{
    return strstr(format("_%.*s_", (int)strcspn(list, " "), list), format("_%s_", name));
}

static cpu_features riscv_features(const char *list)
{
    bool scalar_aes = has_extension(list, "ZKND") && has_extension(list, "ZKNE");
    bool vector_aes = has_extension(list, "ZVKNED");
    bool clmul = has_extension(list, "ZBC") || has_extension(list, "ZVKG");
    return (scalar_aes || vector_aes ? CPU_AES : 0) | (clmul ? CPU_CLMUL : 0) |
           (has_extension(list, "ZVKSED") ? CPU_FOREIGN_SM4 : 0);
}

/* The nth of the hexadecimal words, between colons, that follow a label. Or 0. */
static unsigned long long word_after(const char *settings, const char *label, int n)
{
    char *at = strstr(settings, label);
    unsigned long long word = 0;
    for (at = at ? at + strlen(label) : NULL; at && n >= 0; n--)
        word = strtoull(at + (*at == ':'), &at, 16);
    return word;
}

unsigned stock_release(void)
{
    return OPENSSL_RELEASE(OPENSSL_version_major(), OPENSSL_version_minor());
}

bool stock_features_are_known(void)
{
    return OPENSSL_info(OPENSSL_INFO_CPU_SETTINGS) != NULL;
}

/* Only OpenSSL's own word counts: it may have no code for instructions that the CPU has. */
cpu_features stock_features(void)
{
    static const char riscv[] = "OPENSSL_riscvcap=";
    const char *settings = OPENSSL_info(OPENSSL_INFO_CPU_SETTINGS);
    if (!settings)
        return 0;
    if (strncmp(settings, riscv, strlen(riscv)) == 0)
        return riscv_features(settings + strlen(riscv));
    cpu_features features = 0;
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (word_after(settings, flag->label, flag->word) >> flag->bit & 1 &&
            stock_release() >= flag->since)
            features |= flag->features;
    return features;
}
