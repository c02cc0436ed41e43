#include "ghash/ghash.h"

extern const struct ghash_ops ghash_vclmul_avx512, ghash_vclmul_avx2, ghash_clmul_avx2,
    ghash_clmul_ssse3, ghash_clmul_sse2, ghash_shuffle_avx512, ghash_shuffle_avx2,
    ghash_shuffle_ssse3, ghash_multiply_sse2, ghash_armv8, ghash_shuffle_neon, ghash_multiply_64;

static const struct kernel kernels[] = {
#ifdef ON_X86
    {"vclmul-avx512", CPU_VCLMUL | CPU_AVX512, &ghash_vclmul_avx512},
    {"vclmul-avx2", CPU_VCLMUL | CPU_AVX2, &ghash_vclmul_avx2},
    {"clmul-avx2", CPU_CLMUL | CPU_AVX2, &ghash_clmul_avx2},
    {"clmul-ssse3", CPU_CLMUL | CPU_SSSE3, &ghash_clmul_ssse3},
    {"clmul-sse2", CPU_CLMUL | CPU_SIMD, &ghash_clmul_sse2},
    {"shuffle-avx512", CPU_AVX512, &ghash_shuffle_avx512},
    {"shuffle-avx2", CPU_AVX2, &ghash_shuffle_avx2},
    {"shuffle-ssse3", CPU_SSSE3, &ghash_shuffle_ssse3},
    {"multiply-sse2", CPU_SIMD, &ghash_multiply_sse2},
#elif defined(ON_ARM)
    {"armv8", CPU_CLMUL | CPU_SIMD, &ghash_armv8},
    {"shuffle-neon", CPU_SIMD, &ghash_shuffle_neon},
#endif
    {"multiply-64", 0, &ghash_multiply_64},
};

/* Several of the widest batches or stripes, and a remainder that ends inside a vector. */
enum { KNOWN_BLOCKS = 299, KNOWN_BYTES = KNOWN_BLOCKS * GHASH_BLOCK_BYTES };

static bool hashes_to_known_answer(absorb_fn *absorb, void *state, const uint8_t *data)
{
    uint8_t hash[GHASH_BLOCK_BYTES] = {0};
    absorb(state, hash, data, 1);
    absorb(state, hash, data, KNOWN_BLOCKS);
    absorb(state, hash, data, 15);
    return load_be64(hash) == 0x53db4a18102c11a1 && load_be64(hash + 8) == 0x29d1e48edce47636;
}

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    const struct ghash_ops *ghash = ops;
    uint8_t *state = scratch->state, *data = scratch->data;
    _Static_assert(sizeof scratch->state >= GHASH_MAX_KEY_STATE &&
                       sizeof scratch->data >= KNOWN_BYTES,
                   "the test must fit");
    known_input(data, KNOWN_BYTES);
    ghash->set_key(state, data + 128);
    if (!hashes_to_known_answer(ghash->absorb, state, data))
        return false;

    for (uint8_t *at = data; at < data + KNOWN_BYTES; at += GHASH_BLOCK_BYTES)
        block_store(at, load_in_ghash_order(at, POLYVAL_ORDER));
    return hashes_to_known_answer(ghash->absorb_reversed, state, data);
}

const struct kernel_family ghash_family = {"ghash", kernels, COUNT_OF(kernels),
                                           gives_known_answers};
