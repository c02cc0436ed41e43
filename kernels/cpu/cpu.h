/* What this CPU can do, less what the user has switched off. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* The CPUs that have kernels of their own. All others run the portable ones. */
#if defined(__x86_64__)
#define ON_X86 1
#elif defined(__AARCH64EL__)
#define ON_ARM 1
#endif

typedef uint32_t cpu_features;

enum {
    CPU_SIMD = 1 << 0, /* SSE2 or NEON. */
    CPU_SSSE3 = 1 << 1,
    CPU_AVX2 = 1 << 2,   /* With BMI1 and BMI2. */
    CPU_AVX512 = 1 << 3, /* F, BW, DQ and VL. */
    CPU_VBMI2 = 1 << 4,  /* With VBMI. */
    CPU_AES = 1 << 5,
    CPU_VAES = 1 << 6,
    CPU_CLMUL = 1 << 7,
    CPU_VCLMUL = 1 << 8,
    CPU_SHA = 1 << 9,
    /* AES instructions that no kernel of ours uses, so that OpenSSL's own code is the faster. */
    CPU_FOREIGN_AES = 1 << 10,
    CPU_GFNI = 1 << 11,
    /* SM4 instructions, which no kernel of ours uses either. */
    CPU_FOREIGN_SM4 = 1 << 12,
};

/* The features that the CPU has and the operating system supports. */
cpu_features cpu_detect(void);

/*
 * The features that a list such as "aes, CLMUL" removes, with those that depend on them. Each
 * unknown name gets one line on `complaints`, which cites `origin`. The list may be NULL.
 */
cpu_features cpu_parse_disable(const char *list, const char *origin, FILE *complaints);

/* cpu_detect(), less TRANCHE_DISABLE and the config's `disable` list, which may be NULL. */
cpu_features cpu_usable(const char *configured_disable);
