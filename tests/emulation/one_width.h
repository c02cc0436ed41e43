/* The intrinsics that SIMDe lacks and that exist, or are missing, at one width only. */
#pragma once

INLINE uint64_t(_bzhi_u64)(uint64_t x, unsigned index)
{
    return (uint8_t)index < 64 ? x & ((UINT64_C(1) << (uint8_t)index) - 1) : x;
}

INLINE __m128i(_mm_aesimc_si128)(__m128i x)
{
    return _mm_aesdec_si128(_mm_aesenclast_si128(x, (__m128i){0}), (__m128i){0});
}

INLINE __m512i(_mm512_zextsi128_si512)(__m128i x)
{
    return (__m512i){x[0], x[1]};
}

INLINE __m512i(_mm512_zextsi256_si512)(__m256i x)
{
    return (__m512i){x[0], x[1], x[2], x[3]};
}

INTRINSIC __m512i(_mm512_shuffle_i64x2)(__m512i a, __m512i b, int order)
{
    __m512i x = {0};
    for (size_t i = 0; i < 8; i++)
        x[i] = (i < 4 ? a : b)[2 * (order >> i / 2 * 2 & 3) + i % 2];
    return x;
}

INTRINSIC __m512i(_mm512_srai_epi32)(__m512i x, unsigned count)
{
    typedef int32_t words __attribute__((vector_size(64)));
    return (__m512i)((words)x >> min_size(count, 31));
}

INTRINSIC __m512i(_mm512_permutex_epi64)(__m512i x, int order)
{
    __m512i y = {0};
    for (size_t i = 0; i < 8; i++)
        y[i] = x[i / 4 * 4 + (order >> i % 4 * 2 & 3)];
    return y;
}

INTRINSIC __m512i(_mm512_shuffle_epi32)(__m512i x, int order)
{
    typedef uint32_t words __attribute__((vector_size(64)));
    words y = {0};
    for (size_t i = 0; i < 16; i++)
        y[i] = ((words)x)[i / 4 * 4 + (order >> i % 4 * 2 & 3)];
    return (__m512i)y;
}

INLINE __m512i(_mm512_mask_shuffle_epi32)(__m512i rest, __mmask16 mask, __m512i x, int order)
{
    return _mm512_mask_mov_epi32(rest, mask, _mm512_shuffle_epi32(x, order));
}

INLINE __m512i(_mm512_maskz_shuffle_epi32)(__mmask16 mask, __m512i x, int order)
{
    return _mm512_maskz_mov_epi32(mask, _mm512_shuffle_epi32(x, order));
}

INTRINSIC __m512i(_mm512_alignr_epi8)(__m512i high, __m512i low, int count)
{
    __m512i x = {0};
    for (size_t i = 0; i < 8; i += 2) {
        long long joined[6] = {low[i], low[i + 1], high[i], high[i + 1]};
        memcpy((uint8_t *)&x + 8 * i, (uint8_t *)joined + min_size((size_t)count, 32), 16);
    }
    return x;
}

INLINE __m512i(_mm512_bsrli_epi128)(__m512i x, int count)
{
    return _mm512_alignr_epi8((__m512i){0}, x, count);
}

INLINE __m512i(_mm512_bslli_epi128)(__m512i x, int count)
{
    return _mm512_alignr_epi8(x, (__m512i){0}, count < 16 ? 16 - count : 0);
}
