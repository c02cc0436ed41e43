/* Calls of intrinsics. samples.c is built twice: over the real instructions, and over emulation. */
#pragma once

#include "base/bytes.h"
#include "cpu/cpu.h"

enum { SAMPLE_BYTES = 64 };

struct operands {
    uint8_t a[SAMPLE_BYTES], b[SAMPLE_BYTES], c[SAMPLE_BYTES];
    uint64_t mask;
};

struct sample {
    const char *name;
    cpu_features needs;
    void (*run)(uint8_t out[SAMPLE_BYTES], const struct operands *in);
};

/* In the same order. */
extern const struct sample real_samples[], emulated_samples[];
extern const size_t sample_count;
