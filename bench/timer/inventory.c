/* What there is to time, from the provider's catalogue and the kernels' tables. */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>

#include "rules/host.h"
#include "timer.h"

static const char *const switches[] = {"simd", "ssse3", "avx2",   "avx512", "aes",
                                       "vaes", "clmul", "vclmul", "sha",    "gfni"};

static cpu_features removed_by(const char *name)
{
    return cpu_parse_disable(name, "timer", stderr);
}

/* The kernel that dispatch picks on the poorest CPU that has these features. */
static const struct kernel *pick_given(const struct kernel_family *family, cpu_features needs)
{
    cpu_features features = cpu_detect();
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (!(removed_by(switches[i]) & needs))
            features &= ~removed_by(switches[i]);
    const struct kernel *kernel = family->kernels;
    while (!kernel_runs_on(kernel, features))
        kernel++;
    return kernel;
}

/*
 * Each kernel, with the next one down that dispatch ever passes over for it. No CPU chooses between
 * aesni-ssse3 and shuffle-avx2, say, since one that can run both gets aesni-avx2.
 */
static void print_choices(const struct kernel_family *family)
{
    printf("family %s", family->name);
    for (size_t i = 0; i < family->count; i++) {
        for (size_t j = i + 1; j < family->count; j++) {
            const struct kernel *better = &family->kernels[i], *worse = &family->kernels[j];
            cpu_features both = better->needs | worse->needs;
            if (!(both & ~cpu_detect()) && pick_given(family, both) == better) {
                printf(" %s>%s", better->name, worse->name);
                break;
            }
        }
    }
    printf("\n");
}

static void print_cipher(const struct cipher_row *row)
{
    char name[NAME_BYTES];
    printf("cipher %s", first_name(name, row->names));
    if (EVP_CIPHER_fetch(NULL, name, "provider=default"))
        printf(" stock");
#ifdef HAVE_LIBGCRYPT
    if (libgcrypt_has(row))
        printf(" libgcrypt");
#endif
    printf("\n");
}

void print_inventory(void)
{
    unsigned release = OPENSSL_RELEASE(OPENSSL_version_major(), OPENSSL_version_minor());
    for (size_t i = 0; i < cipher_count; i++)
        if (cipher_catalogue[i].primitive->is_standard &&
            cipher_is_usual(&cipher_catalogue[i], cpu_detect(), release))
            print_cipher(&cipher_catalogue[i]);
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        print_choices(kernel_families[i]);
}

static const struct kernel *kernel_named(const char *wanted)
{
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        const struct kernel_family *family = kernel_families[i];
        for (size_t j = 0; j < family->count; j++) {
            char name[64];
            snprintf(name, sizeof name, "%s=%s", family->name, family->kernels[j].name);
            if (same(name, wanted))
                return &family->kernels[j];
        }
    }
    fail("there is no kernel %s", wanted);
}

void hide_all_but(const char *kernel)
{
    char list[128] = "";
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (!(removed_by(switches[i]) & kernel_named(kernel)->needs))
            used += (size_t)snprintf(list + used, sizeof list - used, "%s,", switches[i]);
    REQUIRE(setenv("TRANCHE_DISABLE", list, true) == 0);
}
