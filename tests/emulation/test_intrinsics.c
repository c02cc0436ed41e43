/* The emulated intrinsics against the real instructions, as far as this CPU has them. */
#include "emulation/samples.h"
#include "support/support.h"

/* Some words of b are a's, or their complement, so that comparisons come out both ways. */
static struct operands random_operands(void)
{
    struct operands in;
    random_bytes(&in, sizeof in);
    for (size_t at = 0; at < SAMPLE_BYTES; at += 8)
        if (random_below(4) == 0)
            store_le64(in.b + at, load_le64(in.a + at) ^ -(random_u64() & 1));
    return in;
}

static void match(void **state)
{
    cpu_features feature = *(const cpu_features *)*state;
    if (!(cpu_detect() & feature))
        skip();
    size_t compared = 0;
    for (size_t i = 0; i < sample_count; i++) {
        for (size_t trial = 0; trial < 1000 && real_samples[i].needs == feature; trial++) {
            struct operands in = random_operands();
            uint8_t real[SAMPLE_BYTES] = {0}, emulated[SAMPLE_BYTES] = {0};
            real_samples[i].run(real, &in);
            emulated_samples[i].run(emulated, &in);
            if (memcmp(real, emulated, SAMPLE_BYTES) != 0)
                fail_msg("%s differs from the real instruction", real_samples[i].name);
            compared++;
        }
    }
    assert_true(compared > 0);
}

#define FEATURE(name)                                                           \
    {                                                                           \
        #name " intrinsics match the CPU's", match, NULL, NULL, &(cpu_features) \
        {                                                                       \
            CPU_##name                                                          \
        }                                                                       \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        FEATURE(AES),  FEATURE(CLMUL),  FEATURE(SHA),   FEATURE(GFNI),
        FEATURE(AVX2), FEATURE(AVX512), FEATURE(VBMI2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
