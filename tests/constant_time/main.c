/*
 * usage: CHECK [--list | ROW...]
 * Prints a verdict for each row named, or for every kernel. A row is FAMILY/KERNEL or a control,
 * which is flawed on purpose. Fails if a kernel is flagged or a control is not.
 */
#include "block/aes/aes.h"
#include "modes/gcm.h"
#include "sha/sha256_batch.h"
#include "shorthash/batch.h"
#include "trivium/sliced.h"
#include "workloads.h"

static const struct subject {
    const struct kernel_family *family;
    workload *direct, *through_evp; /* NULL if the provider does not use the family. */
} subjects[] = {
    {&aes_family, aes_work, evp_aes_work},
    {&ghash_family, ghash_work, evp_gcm_work},
    {&gcm_family, gcm_work, evp_gcm_work},
    {&sha1_family, sha1_work, evp_sha1_work},
    {&sha256_family, sha256_work, evp_sha256_work},
    {&sha256_batch_family, sha256_batch_work, NULL},
    {&shorthash_family, shorthash_work, evp_shorthash_work},
    {&shorthash_batch_family, shorthash_batch_work, NULL},
    {&trivium_family, trivium_work, evp_trivium_work},
    {&trivium_sliced_family, trivium_sliced_work, NULL},
};

static const struct {
    const char *name;
    workload *work;
} controls[] = {
    {"control/load", planted_load},
    {"control/branch", planted_branch},
    {"control/multiply", planted_multiply},  /* For tests/cross, which watches from outside. */
    {"control/stock-openssl", evp_gcm_work}, /* The caller masks its AES and CLMUL. */
    {"control/stack", planted_on_stack},
    {"control/heap", planted_on_heap},
    {"control/register", planted_in_register},
};

static bool kernel_passes(const struct subject *subject, const struct kernel *kernel)
{
    if (!passes(subject->direct, kernel))
        return false;
    if (!subject->through_evp || !check.reaches_provider)
        return true;
    load_tranche(subject->family, kernel);
    return passes(subject->through_evp, kernel);
}

static bool is_among(const char *row, char **names)
{
    while (*names && strcmp(*names, row) != 0)
        names++;
    return *names;
}

int main(int argc, char **argv)
{
    bool listing = is_among("--list", argv), all = argc == 1 || listing;
    int rows = 0, failures = 0;
    setvbuf(stdout, NULL, _IOLBF, 0);

    for (const struct subject *s = subjects; s < subjects + COUNT_OF(subjects); s++) {
        for (size_t k = 0; k < s->family->count; k++) {
            const struct kernel *kernel = &s->family->kernels[k];
            char row[64];
            snprintf(row, sizeof row, "%s/%s", s->family->name, kernel->name);
            if (!all && !is_among(row, argv))
                continue;
            bool runs = kernel_runs_on(kernel, cpu_detect());
            bool failed = runs && !listing && !kernel_passes(s, kernel);
            printf("%s %s\n", row,
                   !runs     ? "skipped"
                   : listing ? "runs"
                   : failed  ? "FAILED"
                             : "passed");
            rows++;
            failures += failed;
        }
    }

    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        if (!is_among(controls[i].name, argv))
            continue;
        if (controls[i].work == evp_gcm_work)
            load_stock();
        bool missed = passes(controls[i].work, NULL);
        printf("%s %s\n", controls[i].name, missed ? "MISSED" : "caught");
        rows++;
        failures += missed;
    }

    if (!all && rows != argc - 1) {
        fprintf(stderr, "%s: no such row; --list names the kernels\n", argv[0]);
        return 2;
    }
    return failures != 0;
}
