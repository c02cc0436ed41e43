#include "block/aes/aes.h"

extern const struct aes_ops aes_vaes_avx512, aes_vaes_avx2, aes_aesni_avx2, aes_aesni_ssse3,
    aes_aesni_sse2, aes_bitsliced_avx512, aes_bitsliced_avx2, aes_bitsliced_ssse3,
    aes_bitsliced_sse2, aes_armv8, aes_bitsliced_neon, aes_bitsliced_64;

static const struct kernel kernels[] = {
#ifdef ON_X86
    {"vaes-avx512", CPU_VAES | CPU_AVX512, &aes_vaes_avx512},
    {"vaes-avx2", CPU_VAES | CPU_AVX2, &aes_vaes_avx2},
    {"aesni-avx2", CPU_AES | CPU_AVX2, &aes_aesni_avx2},
    {"aesni-ssse3", CPU_AES | CPU_SSSE3, &aes_aesni_ssse3},
    {"aesni-sse2", CPU_AES | CPU_SIMD, &aes_aesni_sse2},
    {"bitsliced-avx512", CPU_AVX512, &aes_bitsliced_avx512},
    {"bitsliced-avx2", CPU_AVX2, &aes_bitsliced_avx2},
    {"bitsliced-ssse3", CPU_SSSE3, &aes_bitsliced_ssse3},
    {"bitsliced-sse2", CPU_SIMD, &aes_bitsliced_sse2},
#elif defined(ON_ARM)
    {"armv8", CPU_AES | CPU_SIMD, &aes_armv8},
    {"bitsliced-neon", CPU_SIMD, &aes_bitsliced_neon},
#endif
    {"bitsliced-64", 0, &aes_bitsliced_64},
};

/* The widest batch and a ragged tail; and once past where every kernel's CTR changes method. */
enum { SHORT_RUN = 32 + 31, LONG_RUN = 512 + 32 + 15 };

/* Each operation works on the last one's output, so a fault in any of them reaches the sum. */
static uint64_t checksum_of_every_operation(const struct aes_ops *aes, size_t key_len,
                                            size_t blocks)
{
    _Alignas(CACHE_LINE) uint8_t state[AES_MAX_KEY_STATE];
    uint8_t data[LONG_RUN * AES_BLOCK_BYTES], key_and_iv[32 + AES_BLOCK_BYTES],
        *iv = key_and_iv + 32;
    known_input(data, blocks * AES_BLOCK_BYTES);
    known_input(key_and_iv, sizeof key_and_iv);

    aes->set_encrypt_key(state, key_and_iv, key_len);
    aes->ctr32(state, iv, data, data, blocks);
    aes->ecb_encrypt(state, data, data, blocks);
    aes->ctr32(state, iv, data, data, 1);
    aes->cbc_encrypt(state, iv, data, data, 2);
    aes->set_decrypt_key(state, key_and_iv, key_len);
    aes->cbc_decrypt(state, iv, data, data, blocks);
    aes->ecb_decrypt(state, data, data, 1);
    return known_checksum(data, blocks * AES_BLOCK_BYTES);
}

static bool gives_known_answers(const void *ops)
{
    return checksum_of_every_operation(ops, 16, LONG_RUN) == 0x9eee96a328010090 &&
           checksum_of_every_operation(ops, 24, SHORT_RUN) == 0x894dd7dfac7892bb &&
           checksum_of_every_operation(ops, 32, SHORT_RUN) == 0x2dceb9bb740354ba;
}

const struct kernel_family aes_family = {"aes", kernels, COUNT_OF(kernels), gives_known_answers};
