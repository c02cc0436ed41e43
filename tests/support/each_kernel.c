/* The walk over a family's kernels. The build says which features are EMULATED_FEATURES. */
#include "support/support.h"

static bool can_be_tested(const struct kernel *kernel)
{
#ifdef NO_KERNEL_IS_SKIPPED
    return kernel_runs_on(kernel, cpu_detect() | EMULATED_FEATURES);
#else
    return kernel_runs_on(kernel, cpu_usable(NULL));
#endif
}

static void not_on_this_cpu(void **state)
{
    (void)state;
#ifdef NO_KERNEL_IS_SKIPPED
    fail_msg("the build was configured on a CPU with more features: run meson setup --reconfigure");
#else
    skip();
#endif
}

int run_on_each_kernel(const struct kernel_family *family, const struct CMUnitTest *tests,
                       size_t count)
{
    int failures = 0;
    for (size_t k = 0; k < family->count; k++) {
        const struct kernel *kernel = &family->kernels[k];
        bool runs = can_be_tested(kernel);
        char title[64], names[count][160];
        snprintf(title, sizeof title, "%s/%s%s", family->name, kernel->name,
                 kernel->needs & EMULATED_FEATURES ? " (emulated)" : "");
        struct CMUnitTest group[count];
        for (size_t i = 0; i < count; i++) {
            snprintf(names[i], sizeof names[i], "%s: %s", title,
                     runs ? tests[i].name : "not on this CPU");
            group[i] = tests[i];
            group[i].name = names[i];
            group[i].initial_state = (void *)kernel;
        }
        if (!runs)
            group[0] = (struct CMUnitTest){.name = names[0], .test_func = not_on_this_cpu};
        failures += _cmocka_run_group_tests(title, group, runs ? count : 1, NULL, NULL);
    }
    return failures;
}
