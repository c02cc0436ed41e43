/* The fused GCM kernels, best first. */
#include "modes/gcm.h"

enum {
    MAX_KEY_STATE = 1280,
    /* At every width these reach the fused loop, its cache's second lap, both halves of what is
       left and a partial block. */
    KNOWN_AAD_BYTES = 601,
    KNOWN_DATA_BYTES = 5625,
};

static bool gives_known_answers(const void *ops)
{
    /* The key, the AAD and the plaintext start known_input(), and the IV is its bytes 32 to 43. */
    static const struct {
        size_t key_len;
        char tag[GCM_TAG_BYTES + 1];
    } answers[] = {
        {16, "\x6d\x25\x48\x3b\x50\x79\x52\x72\x93\xd8\x31\xc4\x8c\x84\xfc\x84"},
        {24, "\x16\xe2\x19\xc6\xcf\xf9\xe9\x12\xfb\x72\xe3\xd9\x15\xa2\x81\x4e"},
        {32, "\xa5\x6e\xfa\x6c\x83\x1d\x34\x88\x88\xc4\xa1\x53\xbc\xc8\x0e\x75"},
    };
    const struct gcm_kernels kernels = {.fused = ops};
    _Alignas(CACHE_LINE) uint8_t storage[MAX_KEY_STATE + 2 * CACHE_LINE];
    struct gcm *gcm = (struct gcm *)storage;
    if (gcm_size(&kernels) > sizeof storage)
        return false;
    gcm_init(gcm, &kernels);

    uint8_t input[KNOWN_DATA_BYTES], text[KNOWN_DATA_BYTES];
    known_input(input, sizeof input);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        gcm_set_key(gcm, input, answers[i].key_len);
        /* Decryption hashes the stored ciphertext, so its tag vouches for encryption's stores. */
        for (int decrypting = 0; decrypting <= 1; decrypting++) {
            gcm_start(gcm, input + 32, GCM_NONCE_BYTES);
            gcm_add_aad(gcm, input, KNOWN_AAD_BYTES);
            if (decrypting) {
                /* A byte that joins an open block makes the kernel's early tag stale. */
                gcm_decrypt(gcm, text, text, sizeof text - 1);
                gcm_decrypt(gcm, text + sizeof text - 1, text + sizeof text - 1, 1);
            } else {
                gcm_encrypt(gcm, input, text, sizeof text);
            }
            gcm_finish(gcm);
            if (memcmp(gcm_tag(gcm), answers[i].tag, GCM_TAG_BYTES) != 0)
                return false;
        }
        if (memcmp(text, input, sizeof text) != 0)
            return false;
    }
    return true;
}

#if defined(ON_X86) || defined(ON_ARM)

extern const struct gcm_ops gcm_vaes_avx512, gcm_vaes_avx2, gcm_aesni_avx2, gcm_aesni_ssse3,
    gcm_armv8;

static const struct kernel kernels[] = {
#ifdef ON_X86
    {"vaes-avx512", CPU_VAES | CPU_VCLMUL | CPU_AVX512, &gcm_vaes_avx512},
    {"vaes-avx2", CPU_VAES | CPU_VCLMUL | CPU_AVX2, &gcm_vaes_avx2},
    {"aesni-avx2", CPU_AES | CPU_CLMUL | CPU_AVX2, &gcm_aesni_avx2},
    {"aesni-ssse3", CPU_AES | CPU_CLMUL | CPU_SSSE3, &gcm_aesni_ssse3},
#else
    {"armv8", CPU_AES | CPU_CLMUL, &gcm_armv8},
#endif
};

const struct kernel_family gcm_family = {"gcm", kernels, COUNT_OF(kernels), gives_known_answers};

#else

const struct kernel_family gcm_family = {"gcm", NULL, 0, gives_known_answers};

#endif
