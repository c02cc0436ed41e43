#include "block/des/des.h"
#include "block/known_answers.h"

extern const struct block_ops des_bitsliced_avx512, des_bitsliced_avx2, des_bitsliced_ssse3,
    des_bitsliced_sse2, des_bitsliced_neon, des_bitsliced_64;

static const struct kernel kernels[] = {
#ifdef ON_X86
    {"bitsliced-avx512", CPU_AVX512, &des_bitsliced_avx512},
    {"bitsliced-avx2", CPU_AVX2, &des_bitsliced_avx2},
    {"bitsliced-ssse3", CPU_SSSE3, &des_bitsliced_ssse3},
    {"bitsliced-sse2", CPU_SIMD, &des_bitsliced_sse2},
#elif defined(ON_ARM)
    {"bitsliced-neon", CPU_SIMD, &des_bitsliced_neon},
#endif
    {"bitsliced-64", 0, &des_bitsliced_64},
};

/* Lone blocks; and the widest batch, followed by one that is partly filled. */
enum { SHORT_RUN = 3, LONG_RUN = 512 + 31 };

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    return block_checksum(ops, 16, SHORT_RUN, scratch) == 0xfd6d99267ff3671a &&
           block_checksum(ops, 24, LONG_RUN, scratch) == 0xc996a08743b2481e;
}

const struct kernel_family des_family = {"des", kernels, COUNT_OF(kernels), gives_known_answers};
