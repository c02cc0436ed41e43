/* The table of kernels, which is the same for Camellia, ARIA and SM4. meson.build builds them. */
#pragma once

#include "block/known_answers.h"

/* Applies KERNEL_OF(cipher, symbol, name, needs) to each, best first. */
#if defined(ON_X86)
#define EACH_VECTOR_KERNEL(KERNEL_OF, cipher)                            \
    KERNEL_OF(cipher, gfni_avx512, "gfni-avx512", CPU_GFNI | CPU_AVX512) \
    KERNEL_OF(cipher, gfni_avx2, "gfni-avx2", CPU_GFNI | CPU_AVX2)       \
    KERNEL_OF(cipher, vaes_avx512, "vaes-avx512", CPU_VAES | CPU_AVX512) \
    KERNEL_OF(cipher, vaes_avx2, "vaes-avx2", CPU_VAES | CPU_AVX2)       \
    KERNEL_OF(cipher, aesni_avx2, "aesni-avx2", CPU_AES | CPU_AVX2)      \
    KERNEL_OF(cipher, aesni_ssse3, "aesni-ssse3", CPU_AES | CPU_SSSE3)   \
    KERNEL_OF(cipher, shuffle_avx512, "shuffle-avx512", CPU_AVX512)      \
    KERNEL_OF(cipher, shuffle_avx2, "shuffle-avx2", CPU_AVX2)            \
    KERNEL_OF(cipher, bitsliced_ssse3, "bitsliced-ssse3", CPU_SSSE3)     \
    KERNEL_OF(cipher, bitsliced_sse2, "bitsliced-sse2", CPU_SIMD)
#elif defined(ON_ARM)
#define EACH_VECTOR_KERNEL(KERNEL_OF, cipher)             \
    KERNEL_OF(cipher, armv8, "armv8", CPU_AES | CPU_SIMD) \
    KERNEL_OF(cipher, bitsliced_neon, "bitsliced-neon", CPU_SIMD)
#else
#define EACH_VECTOR_KERNEL(KERNEL_OF, cipher)
#endif

#define EACH_KERNEL(KERNEL_OF, cipher)    \
    EACH_VECTOR_KERNEL(KERNEL_OF, cipher) \
    KERNEL_OF(cipher, bitsliced_64, "bitsliced-64", 0)

#define DECLARE_KERNEL(cipher, symbol, name, needs) extern const struct block_ops cipher##_##symbol;
#define KERNEL_ROW(cipher, symbol, name, needs) {name, needs, &cipher##_##symbol},

/* The self-test's blocks: a few; and the widest batch, followed by one that is partly filled. */
enum { SHORT_RUN = 5, LONG_RUN = 128 + 15 };
