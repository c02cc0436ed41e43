#include "shorthash/shorthash.h"

extern const struct shorthash_ops shorthash_aesni_sha_ni, shorthash_aesni, shorthash_shuffle_ssse3,
    shorthash_armv8, shorthash_shuffle_neon, shorthash_bitsliced_64;

/* Beside AES in software, SHA instructions would save next to nothing. */
static const struct kernel kernels[] = {
#ifdef ON_X86
    {"aesni+sha-ni", CPU_AES | CPU_SHA | CPU_SIMD, &shorthash_aesni_sha_ni},
    {"aesni", CPU_AES | CPU_SIMD, &shorthash_aesni},
    {"shuffle-ssse3", CPU_SSSE3, &shorthash_shuffle_ssse3},
#elif defined(ON_ARM)
    {"armv8", CPU_AES | CPU_SHA | CPU_SIMD, &shorthash_armv8},
    {"shuffle-neon", CPU_SIMD, &shorthash_shuffle_neon},
#endif
    {"bitsliced-64", 0, &shorthash_bitsliced_64},
};

/* Each hash works on the last one's digest, so a fault in any of them reaches the sum. */
static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    (void)scratch;
    const struct shorthash_ops *kernel = ops;
    uint8_t data[3 * AREION_MD_BLOCK_BYTES];
    known_input(data, sizeof data);
    for (size_t hash = 0; hash < SHORTHASH_COUNT; hash++)
        kernel->hash[hash](data, data);
    kernel->areion_md_compress(data, data + SHORTHASH_DIGEST_BYTES, 2);
    return known_checksum(data, SHORTHASH_DIGEST_BYTES) == 0xc8dcd06bf522399d;
}

const struct kernel_family shorthash_family = {"shorthash", kernels, COUNT_OF(kernels),
                                               gives_known_answers};
