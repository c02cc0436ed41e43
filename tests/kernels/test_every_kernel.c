/* With emulation no kernel may go untested, whatever the CPU lacks. */
#include "base/families.h"
#include "support/support.h"

static const struct kernel_family *family;
static size_t kernels_passed;

static void gives_known_answers(void **state)
{
    assert_true(family->gives_known_answers(ops_under_test(state), &(struct scratch){0}));
    kernels_passed++;
}

static void none_was_left_out(void **state)
{
    (void)state;
#ifndef NO_KERNEL_IS_SKIPPED
    skip();
#endif
    size_t kernels = 0;
    for (size_t i = 0; all_families[i]; i++)
        kernels += all_families[i]->count;
    assert_int_equal(kernels_passed, kernels);
}

int main(void)
{
    const struct CMUnitTest each[] = {cmocka_unit_test(gives_known_answers)};
    const struct CMUnitTest afterwards[] = {cmocka_unit_test(none_was_left_out)};
    int failures = 0;
    for (size_t i = 0; all_families[i]; i++) {
        family = all_families[i];
        failures += run_on_each_kernel(family, each, COUNT_OF(each));
    }
    return failures + cmocka_run_group_tests(afterwards, NULL, NULL) != 0;
}
