#include "shorthash/batch.h"

shorthash_aes_half shorthash_aes_vaes_avx512, shorthash_aes_vaes_avx2, shorthash_aes_aesni,
    shorthash_aes_bitsliced_avx512, shorthash_aes_bitsliced_avx2, shorthash_aes_bitsliced_ssse3,
    shorthash_aes_bitsliced_sse2, shorthash_aes_armv8, shorthash_aes_bitsliced_neon,
    shorthash_aes_bitsliced_64;
shorthash_sha_half shorthash_sha_avx512, shorthash_sha_avx2, shorthash_sha_sse2, shorthash_sha_neon,
    shorthash_sha_portable;
shorthash_hybrids shorthash_hybrids_sha_ni, shorthash_hybrids_armv8;

/* After the names of its parts come a kernel's `group`, and the four of `fewest`. */
#define OPS(aes, sha, hybrids, group, ...) \
    (&(const struct shorthash_batch_ops){shorthash_aes_##aes, sha, hybrids, group, {__VA_ARGS__}})
#define HALVES(aes, sha, ...) OPS(aes, shorthash_sha_##sha, NULL, __VA_ARGS__)
#define FUSED(aes, hybrids, ...) OPS(aes, NULL, shorthash_hybrids_##hybrids, __VA_ARGS__)

static const struct kernel kernels[] = {
#ifdef ON_X86
    {"vaes-avx512", CPU_VAES | CPU_AVX512, HALVES(vaes_avx512, avx512, 32, 9, 7, 18, 3)},
    {"vaes-avx2+sha-ni", CPU_VAES | CPU_AVX2 | CPU_SHA, FUSED(vaes_avx2, sha_ni, 8, 6, 6, 2, 2)},
    {"vaes-avx2", CPU_VAES | CPU_AVX2, HALVES(vaes_avx2, avx2, 8, 6, 6, 3, 2)},
    {"aesni+sha-ni", CPU_AES | CPU_SHA | CPU_SIMD, FUSED(aesni, sha_ni, 4, 4, 4, 2, 2)},
    {"aesni+avx2", CPU_AES | CPU_AVX2, HALVES(aesni, avx2, 8, 8, 8, 3, 2)},
    {"aesni-sse2", CPU_AES | CPU_SIMD, HALVES(aesni, sse2, 4, 4, 4, 3, 2)},
    {"bitsliced-avx512", CPU_AVX512, HALVES(bitsliced_avx512, avx512, 32, 4, 5, 4, 5)},
    {"bitsliced-avx2", CPU_AVX2, HALVES(bitsliced_avx2, avx2, 16, 4, 6, 4, 5)},
    {"bitsliced-ssse3", CPU_SSSE3, HALVES(bitsliced_ssse3, sse2, 8, 4, 5, 4, 5)},
    {"bitsliced-sse2", CPU_SIMD, HALVES(bitsliced_sse2, sse2, 8, 2, 2, 2, 2)},
#elif defined(ON_ARM)
    {"armv8", CPU_AES | CPU_SHA | CPU_SIMD, FUSED(armv8, armv8, 8, 8, 8, 2, 4)},
    {"bitsliced-neon", CPU_SIMD, HALVES(bitsliced_neon, neon, 8, 4, 5, 4, 5)},
#endif
    {"bitsliced-64", 0, HALVES(bitsliced_64, portable, 4, 2, 2, 2, 2)},
};

/* Each hash works on the last one's digests, so a fault in any of them reaches the sum. */
static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    (void)scratch;
    enum { COUNT = SHORTHASH_BATCH + 1 };
    uint8_t data[COUNT * SHORTHASH_MAX_INPUT];
    known_input(data, sizeof data);
    for (enum shorthash hash = 0; hash < SHORTHASH_COUNT; hash++)
        shorthash_batch(ops, hash, data, COUNT, data);
    return known_checksum(data, COUNT * SHORTHASH_DIGEST_BYTES) == 0xaa1b5c1f75d16dbd;
}

const struct kernel_family shorthash_batch_family = {"shorthash-batch", kernels, COUNT_OF(kernels),
                                                     gives_known_answers};
