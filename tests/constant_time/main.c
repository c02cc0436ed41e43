/*
 * usage: CHECK [--list | ROW...]
 * Prints a verdict for each row named, or for every kernel. A row is FAMILY/KERNEL or a control,
 * which is flawed on purpose. Fails if a kernel is flagged or a control is not.
 */
#include <stdlib.h>
#include <sys/random.h>

#include "base/families.h"
#include "block/aes/aes.h"
#include "block/aria/aria.h"
#include "block/camellia/camellia.h"
#include "block/des/des.h"
#include "block/sm4/sm4.h"
#include "library.h"
#include "modes/gcm.h"
#include "sha/sha256_batch.h"
#include "shorthash/batch.h"
#include "trivium/sliced.h"
#include "workloads.h"

static const struct plan {
    const struct kernel_family *family;
    workload *direct;
    workload *digests; /* The provider's, if any are built on the family. */
} plans[] = {
    {&aes_family, block_work, NULL},
    {&aria_family, block_work, NULL},
    {&camellia_family, block_work, NULL},
    {&des_family, block_work, NULL},
    {&sm4_family, block_work, NULL},
    {&ghash_family, ghash_work, NULL},
    {&gcm_family, gcm_work, NULL},
    {&sha1_family, sha1_work, evp_sha1_work},
    {&sha256_family, sha256_work, evp_sha256_work},
    {&sha256_batch_family, sha256_batch_work, NULL},
    {&shorthash_family, shorthash_work, evp_shorthash_work},
    {&shorthash_batch_family, shorthash_batch_work, NULL},
    {&trivium_family, trivium_work, NULL},
    {&trivium_sliced_family, trivium_sliced_work, NULL},
};

static const struct {
    const char *name;
    workload *work;
} controls[] = {
    {"control/load", planted_load},
    {"control/branch", planted_branch},
    {"control/multiply", planted_multiply},    /* For tests/cross, which watches from outside. */
    {"control/stock-openssl", evp_round_trip}, /* The caller masks its AES and CLMUL. */
    {"control/stack", planted_on_stack},
    {"control/byte", planted_byte},
    {"control/heap", planted_on_heap},
    {"control/register", planted_in_register},
    {"control/word", planted_in_word},
};

/* Loaded alone, the provider draws from this. Trials must differ in their secrets only. */
__attribute__((visibility("default"))) ssize_t getrandom(void *bytes, size_t len, unsigned flags)
{
    (void)flags;
    known_input(bytes, len);
    mark_secret(bytes, len);
    return (ssize_t)len;
}

static const struct plan *plan_for(const struct kernel_family *family)
{
    for (size_t i = 0; i < COUNT_OF(plans); i++)
        if (plans[i].family == family)
            return &plans[i];
    fprintf(stderr, "the family %s has no workload\n", family->name);
    exit(2);
}

static bool passes_as(const char *what, workload *work, const struct subject *subject)
{
    const bool passed = passes(work, subject);
    if (!passed)
        fprintf(stderr, "that was %s of %s on %s\n", what, subject->cipher, subject->kernel->name);
    return passed;
}

/* Rows that differ only in their key's length are dealt out to a family's kernels in turn. */
static bool is_dealt_to(const struct subject *subject, const struct cipher_row *row)
{
    size_t alike = 0, before = 0;
    for (size_t i = 0; i < cipher_count; i++) {
        const struct cipher_row *other = &cipher_catalogue[i];
        if (other->primitive == row->primitive && other->mode == row->mode) {
            alike++;
            before += other < row;
        }
    }
    return alike < 2 || before == (size_t)(subject->kernel - subject->family->kernels) % alike;
}

/* Every mode that is built on the kernel, or just the first if the check is slow. */
static bool ciphers_pass(struct subject subject)
{
    bool passed = true, loaded = false;
    for (size_t i = 0; i < cipher_count && !(loaded && check.is_slow); i++) {
        const struct cipher_row *row = &cipher_catalogue[i];
        if (!is_built_on(row, subject.family) || !is_dealt_to(&subject, row))
            continue;
        if (!loaded)
            load_tranche(subject.family, subject.kernel);
        loaded = true;
        char name[NAME_BYTES];
        subject.cipher = first_name(name, row->names);
        passed &= passes_as("a use", evp_cipher_work, &subject);
        if (check.seeks_residue)
            passed &= passes_as("a rekey", evp_rekey_work, &subject);
    }
    return passed;
}

static bool kernel_passes(const struct plan *plan, const struct kernel *kernel)
{
    const struct subject subject = {plan->family, kernel, NULL};
    bool passed = passes(plan->direct, &subject);
    if (!check.reaches_provider)
        return passed;
    if (plan->digests) {
        load_tranche(plan->family, kernel);
        passed &= passes(plan->digests, &subject);
    }
    return ciphers_pass(subject) && passed;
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

    for (const struct kernel_family *const *family = all_families; *family; family++) {
        const struct plan *plan = plan_for(*family);
        for (size_t k = 0; k < plan->family->count; k++) {
            const struct kernel *kernel = &plan->family->kernels[k];
            char row[64];
            snprintf(row, sizeof row, "%s/%s", plan->family->name, kernel->name);
            if (!all && !is_among(row, argv))
                continue;
            bool runs = kernel_runs_on(kernel, cpu_detect());
            bool failed = runs && !listing && !kernel_passes(plan, kernel);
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
        if (controls[i].work == evp_round_trip)
            load_stock();
        bool missed = passes(controls[i].work, &(struct subject){.cipher = "AES-128-GCM"});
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
