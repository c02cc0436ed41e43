#include "emulation/samples.h"

#include <immintrin.h>

#ifdef EMULATED
#define SAMPLES emulated_samples
#define TARGET(feature)
#define WHICH(emulated, real) emulated
#else
#define SAMPLES real_samples
#define TARGET(feature) __attribute__((target(TARGET_##feature)))
#define WHICH(emulated, real) real
#endif

#define TARGET_AES "aes"
#define TARGET_AVX2 "avx2,bmi2"
#define TARGET_AVX512 "avx512f,avx512bw,avx512dq,avx512vl"
#define TARGET_CLMUL "pclmul"
#define TARGET_GFNI "gfni"
#define TARGET_SHA "sha"
#define TARGET_VBMI2 TARGET_AVX512 ",avx512vbmi,avx512vbmi2"

/* A sample is an expression in the vectors a, b and c, and `mask`. Narrow ones repeat to 64 bytes.
 */
#define SAMPLE(name, feature, type, expression)                                       \
    static TARGET(feature) void sample##name(uint8_t *out, const struct operands *in) \
    {                                                                                 \
        for (size_t at = 0; at < SAMPLE_BYTES; at += sizeof(type)) {                  \
            __attribute__((unused)) uint64_t mask = in->mask;                         \
            type a, b, c;                                                             \
            memcpy(&a, in->a + at, sizeof a);                                         \
            memcpy(&b, in->b + at, sizeof b);                                         \
            memcpy(&c, in->c + at, sizeof c);                                         \
            __auto_type result = expression;                                          \
            memcpy(out + at, &result, sizeof result);                                 \
        }                                                                             \
    }
#include "emulation/sample_list.h"
#undef SAMPLE

#define SAMPLE(name, feature, type, expression) {#name, CPU_##feature, sample##name},
const struct sample SAMPLES[] = {
#include "emulation/sample_list.h"
};

#ifndef EMULATED
const size_t sample_count = COUNT_OF(SAMPLES);
#endif
