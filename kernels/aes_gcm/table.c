/* The fused GCM kernels, best first. */
#include "modes/gcm.h"

enum {
    KNOWN_AAD_BYTES = 601,
    KNOWN_DATA_BYTES = 5625,
};

/*
 * At every width, one call reaches the cached loop's second lap and both halves of what is left.
 * The pieces are a short record, the plain loop, and at last a byte that makes the early tag stale.
 */
static void crypt_known_data(struct gcm *gcm, uint8_t *text, bool encrypting, bool in_pieces)
{
    static const size_t ends[] = {48, 1400, KNOWN_DATA_BYTES - 1, KNOWN_DATA_BYTES};
    for (size_t i = in_pieces ? 0 : COUNT_OF(ends) - 1, at = 0; i < COUNT_OF(ends); at = ends[i++])
        gcm_crypt(gcm, text + at, text + at, ends[i] - at, encrypting);
}

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    /* The key, the AAD and the plaintext start known_input(), and the IV starts at its byte 32. */
    static const struct {
        size_t key_len, iv_len;
        char tag[GCM_TAG_BYTES + 1];
    } answers[] = {
        {16, 12, "\x6d\x25\x48\x3b\x50\x79\x52\x72\x93\xd8\x31\xc4\x8c\x84\xfc\x84"},
        {24, 12, "\x16\xe2\x19\xc6\xcf\xf9\xe9\x12\xfb\x72\xe3\xd9\x15\xa2\x81\x4e"},
        {32, 13, "\x94\x5e\xdf\xec\x8d\x52\x3a\xc5\xaa\x0f\x78\x72\x16\x84\x04\x45"},
    };
    const struct gcm_kernels kernels = {.fused = ops};
    struct gcm *gcm = (struct gcm *)scratch->state;
    if (gcm_size(&kernels) > sizeof scratch->state)
        return false;
    gcm_init(gcm, &kernels);

    _Static_assert(sizeof scratch->data >= 2 * KNOWN_DATA_BYTES, "both texts must fit");
    uint8_t *input = scratch->data, *text = input + KNOWN_DATA_BYTES;
    known_input(input, KNOWN_DATA_BYTES);
    memcpy(text, input, KNOWN_DATA_BYTES);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        gcm_set_key(gcm, input, answers[i].key_len);
        /* Decryption hashes the stored ciphertext, so its tag vouches for encryption's stores. */
        for (size_t decrypting = 0; decrypting <= 1; decrypting++) {
            gcm_start(gcm, input + 32, answers[i].iv_len);
            gcm_add_aad(gcm, input, KNOWN_AAD_BYTES);
            crypt_known_data(gcm, text, !decrypting, (i + decrypting) % 2);
            gcm_finish(gcm);
            if (memcmp(gcm_tag(gcm), answers[i].tag, GCM_TAG_BYTES) != 0)
                return false;
        }
        if (memcmp(text, input, KNOWN_DATA_BYTES) != 0)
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
