/* Each intrinsic that we add to SIMDe, and those of its own that ciphers are made of. */

/* Against the same instruction. */
#define EACH_WIDTH(feature, op, ...)                                \
    SAMPLE(_mm_##op, feature, __m128i, _mm_##op(__VA_ARGS__))       \
    SAMPLE(_mm256_##op, feature, __m256i, _mm256_##op(__VA_ARGS__)) \
    SAMPLE(_mm512_##op, feature, __m512i, _mm512_##op(__VA_ARGS__))
#define AT_512(op, ...) SAMPLE(_mm512_##op, AVX512, __m512i, _mm512_##op(__VA_ARGS__))
#define AT_128(feature, op, ...) SAMPLE(_mm_##op, feature, __m128i, _mm_##op(__VA_ARGS__))

/* What stays within lanes is checked against a narrower instruction, which more CPUs have. */
#define BY_HALVES(op, ...) \
    SAMPLE(_mm512_##op, AVX2, WHICH(__m512i, __m256i), WHICH(_mm512_##op, _mm256_##op)(__VA_ARGS__))
#define BY_LANES(feature, narrow, wide, ...)                \
    AT_128(feature, narrow, __VA_ARGS__)                    \
    SAMPLE(_mm256_##wide, feature, WHICH(__m256i, __m128i), \
           WHICH(_mm256_##wide, _mm_##narrow)(__VA_ARGS__)) \
    SAMPLE(_mm512_##wide, feature, WHICH(__m512i, __m128i), \
           WHICH(_mm512_##wide, _mm_##narrow)(__VA_ARGS__))

#define EACH_WORD_SIZE(bits)                               \
    EACH_WIDTH(AVX512, mask_loadu_epi##bits, a, mask, &b)  \
    EACH_WIDTH(AVX512, maskz_loadu_epi##bits, mask, &b)    \
    SAMPLE(_mm512_mask_storeu_epi##bits, AVX512, __m512i,  \
           (_mm512_mask_storeu_epi##bits(&a, mask, b), a)) \
    EACH_WIDTH(AVX512, cmpeq_epi##bits##_mask, a, b)       \
    EACH_WIDTH(AVX512, cmplt_epi##bits##_mask, a, b)       \
    EACH_WIDTH(AVX512, cmplt_epu##bits##_mask, a, b)       \
    EACH_WIDTH(AVX512, test_epi##bits##_mask, a, b)

/* clang-format off */
BY_LANES(AES, aesenc_si128, aesenc_epi128, a, b)
BY_LANES(AES, aesenclast_si128, aesenclast_epi128, a, b)
BY_LANES(AES, aesdec_si128, aesdec_epi128, a, b)
BY_LANES(AES, aesdeclast_si128, aesdeclast_epi128, a, b)
AT_128(AES, aesimc_si128, a)
BY_LANES(CLMUL, clmulepi64_si128, clmulepi64_epi128, a, b, 0x10)
BY_LANES(GFNI, gf2p8affine_epi64_epi8, gf2p8affine_epi64_epi8, a, b, 0x1d)
BY_LANES(GFNI, gf2p8affineinv_epi64_epi8, gf2p8affineinv_epi64_epi8, a, b, 0x1d)

/* GFNI can compute AES's S-box. Bytes that are alike in every column make ShiftRows do nothing. */
SAMPLE(_aes_sbox_by_gfni, AES, WHICH(__m512i, __m128i),
       WHICH(_mm512_gf2p8affineinv_epi64_epi8(_mm512_shuffle_epi32(a, 0),
                                              _mm512_set1_epi64(0xf1e3c78f1f3e7cf8), 0x63),
             _mm_aesenclast_si128(_mm_shuffle_epi32(a, 0), _mm_setzero_si128())))

AT_128(SHA, sha1nexte_epu32, a, b)
AT_128(SHA, sha1msg1_epu32, a, b)
AT_128(SHA, sha1msg2_epu32, a, b)
SAMPLE(_mm_sha1rnds4_epu32, SHA, __m128i,
       _mm_sha1rnds4_epu32(a, b, 0) ^ _mm_sha1rnds4_epu32(b, c, 1) ^
       _mm_sha1rnds4_epu32(c, a, 2) ^ _mm_sha1rnds4_epu32(a, c, 3))
AT_128(SHA, sha256msg1_epu32, a, b)
AT_128(SHA, sha256msg2_epu32, a, b)
AT_128(SHA, sha256rnds2_epu32, a, b, c)

SAMPLE(_bzhi_u64, AVX2, uint64_t, _bzhi_u64(a, (unsigned)b))
BY_HALVES(alignr_epi8, a, b, 5)
BY_HALVES(bslli_epi128, a, 3)
BY_HALVES(bsrli_epi128, a, 11)
SAMPLE(_mm512_permutex_epi64, AVX2, WHICH(__m512i, __m256i),
       WHICH(_mm512_permutex_epi64, _mm256_permute4x64_epi64)(a, 0x2d))
BY_HALVES(shuffle_epi32, a, 0x2d)
BY_HALVES(srai_epi32, a, 7)
BY_HALVES(srlv_epi64, a, b & 127)

EACH_WORD_SIZE(8)
EACH_WORD_SIZE(32)
EACH_WORD_SIZE(64)
EACH_WIDTH(AVX512, alignr_epi32, a, b, 3)
EACH_WIDTH(AVX512, alignr_epi64, a, b, 1)
EACH_WIDTH(AVX512, mask_shuffle_epi8, a, mask, b, c)
EACH_WIDTH(AVX512, maskz_shuffle_epi8, mask, a, b)
EACH_WIDTH(AVX512, srai_epi64, a, 7)
EACH_WIDTH(AVX512, ternarylogic_epi64, a, b, c, 0x4d)
AT_512(mask_shuffle_epi32, a, mask, b, 0x2d)
AT_512(maskz_shuffle_epi32, mask, a, 0x2d)
AT_512(shuffle_i64x2, a, b, 0x2d)
AT_512(zextsi128_si512, _mm512_castsi512_si128(a))
AT_512(zextsi256_si512, _mm512_castsi512_si256(a))

EACH_WIDTH(VBMI2, multishift_epi64_epi8, a, b)
EACH_WIDTH(VBMI2, permutexvar_epi8, a, b)
EACH_WIDTH(VBMI2, shldv_epi32, a, b, c)
EACH_WIDTH(VBMI2, shldv_epi64, a, b, c)
EACH_WIDTH(VBMI2, shrdv_epi32, a, b, c)
EACH_WIDTH(VBMI2, shrdv_epi64, a, b, c)
/* clang-format on */
