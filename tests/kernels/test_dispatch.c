/* The disable list and the choice of kernels. */
#include "support/support.h"

#include <stdlib.h>

enum {
    EVERYTHING = CPU_SIMD | CPU_SSSE3 | CPU_AVX2 | CPU_AVX512 | CPU_VBMI2 | CPU_AES | CPU_VAES |
                 CPU_CLMUL | CPU_VCLMUL | CPU_SHA | CPU_GFNI | CPU_FOREIGN_AES | CPU_FOREIGN_SM4,
    NEED_AVX2 = CPU_AVX2 | CPU_AVX512 | CPU_VBMI2 | CPU_VAES | CPU_VCLMUL,
    ALL_AES = CPU_AES | CPU_VAES | CPU_GFNI | CPU_FOREIGN_AES | CPU_FOREIGN_SM4,
    ALL_CLMUL = CPU_CLMUL | CPU_VCLMUL,
};

static void expect_parse(const char *list, cpu_features removed, const char *complaint_start)
{
    char complaints[512] = "";
    FILE *stream = fmemopen(complaints, sizeof complaints, "w");
    assert_int_equal(cpu_parse_disable(list, "disable", stream), removed);
    fclose(stream);
    if (!complaint_start) {
        assert_string_equal(complaints, "");
        return;
    }
    assert_memory_equal(complaints, complaint_start, strlen(complaint_start));
    assert_string_equal(strchr(complaints, '\n'), "\n");
}

static void a_name_takes_its_dependents(void **state)
{
    (void)state;
    expect_parse("simd", EVERYTHING, NULL);
    expect_parse("ssse3", CPU_SSSE3 | NEED_AVX2, NULL);
    expect_parse("avx2", NEED_AVX2, NULL);
    expect_parse("avx512", CPU_AVX512 | CPU_VBMI2, NULL);
    expect_parse("aes", ALL_AES, NULL);
    expect_parse("vaes", CPU_VAES, NULL);
    expect_parse("clmul", ALL_CLMUL, NULL);
    expect_parse("vclmul", CPU_VCLMUL, NULL);
    expect_parse("sha", CPU_SHA, NULL);
    expect_parse("gfni", CPU_GFNI, NULL);
}

static void lists_work_as_people_type_them(void **state)
{
    (void)state;
    const char *lists[] = {"aes,clmul", "AES CLmul", " aes ,, \tclmul\r\n", "clmul,aes,aes,"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        expect_parse(lists[i], ALL_AES | ALL_CLMUL, NULL);
    expect_parse(NULL, 0, NULL);
    expect_parse(" , ", 0, NULL);
}

static void an_unknown_name_gets_one_line_and_the_rest_apply(void **state)
{
    (void)state;
    expect_parse("ae,sha", CPU_SHA, "tranche: disable: ignoring unknown name \"ae\"");
    expect_parse("sha aesni", CPU_SHA, "tranche: disable: ignoring unknown name \"aesni\"");
}

static void the_variable_and_the_key_add_up(void **state)
{
    (void)state;
    setenv("TRANCHE_DISABLE", "aes", 1);
    assert_int_equal(cpu_usable("clmul"), cpu_detect() & ~(ALL_AES | ALL_CLMUL));
    unsetenv("TRANCHE_DISABLE");
    assert_int_equal(cpu_usable(NULL), cpu_detect());
}

static bool says_so(const void *ops, struct scratch *scratch)
{
    (void)scratch;
    return *(const bool *)ops;
}

static void the_first_kernel_that_runs_and_passes_is_picked(void **state)
{
    (void)state;
    static const bool works = true, broken = false;
    const struct kernel kernels[] = {
        {"wide", CPU_AVX2 | CPU_AES, &works},
        {"broken", CPU_AES, &broken},
        {"narrow", CPU_SIMD, &works},
        {"broken-portable", 0, &broken},
    };
    const struct kernel_family family = {"test", kernels, COUNT_OF(kernels), says_so};

    struct kernel_pick pick = kernel_pick(&family, EVERYTHING, &(struct scratch){0});
    assert_ptr_equal(pick.kernel, &kernels[0]);
    assert_int_equal(pick.failed, 0);

    pick = kernel_pick(&family, CPU_SIMD | CPU_AES, &(struct scratch){0});
    assert_ptr_equal(pick.kernel, &kernels[2]);
    assert_int_equal(pick.failed, 1 << 1);

    pick = kernel_pick(&family, CPU_AES, &(struct scratch){0});
    assert_null(pick.kernel);
    assert_int_equal(pick.failed, 1 << 1 | 1 << 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_takes_its_dependents),
        cmocka_unit_test(lists_work_as_people_type_them),
        cmocka_unit_test(an_unknown_name_gets_one_line_and_the_rest_apply),
        cmocka_unit_test(the_variable_and_the_key_add_up),
        cmocka_unit_test(the_first_kernel_that_runs_and_passes_is_picked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
