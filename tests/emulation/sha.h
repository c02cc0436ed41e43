/* SHA-NI, which SIMDe lacks. SHA-1 keeps its first word highest in a vector, and SHA-256 lowest. */
#pragma once

typedef uint32_t sha_ni_words __attribute__((vector_size(16)));

INLINE uint32_t sha_ni_ror(uint32_t x, unsigned count)
{
    return x >> count | x << (32 - count);
}

INTRINSIC __m128i(_mm_sha1nexte_epu32)(__m128i abcd, __m128i w)
{
    return (__m128i)((sha_ni_words)w +
                     (sha_ni_words){0, 0, 0, sha_ni_ror(((sha_ni_words)abcd)[3], 2)});
}

INTRINSIC __m128i(_mm_sha1msg1_epu32)(__m128i w0, __m128i w4)
{
    return w0 ^ (__m128i) { w4[1], w0[0] };
}

INTRINSIC __m128i(_mm_sha1msg2_epu32)(__m128i partial, __m128i w12)
{
    sha_ni_words w = (sha_ni_words)(partial ^ _mm_slli_si128(w12, 4));
    w[0] ^= sha_ni_ror(w[3], 31);
    return (__m128i)(w << 1 | w >> 31);
}

INTRINSIC __m128i(_mm_sha1rnds4_epu32)(__m128i abcd, __m128i ew, int stage)
{
    static const uint32_t k[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
    sha_ni_words s = (sha_ni_words)abcd;
    uint32_t e = 0;
    for (size_t t = 0; t < 4; t++) {
        uint32_t a = s[3], b = s[2], c = s[1], d = s[0];
        uint32_t f = stage == 0   ? (b & c) | (~b & d)
                     : stage == 2 ? (b & c) | (d & (b | c))
                                  : b ^ c ^ d;
        uint32_t sum = sha_ni_ror(a, 27) + f + e + ((sha_ni_words)ew)[3 - t] + k[stage];
        s = (sha_ni_words){c, sha_ni_ror(b, 2), a, sum};
        e = d;
    }
    return (__m128i)s;
}

INTRINSIC __m128i(_mm_sha256msg1_epu32)(__m128i w0, __m128i w4)
{
    sha_ni_words x = (sha_ni_words)(_mm_srli_si128(w0, 4) | _mm_slli_si128(w4, 12));
    return (__m128i)((sha_ni_words)w0 + ((x >> 7 | x << 25) ^ (x >> 18 | x << 14) ^ x >> 3));
}

INTRINSIC __m128i(_mm_sha256msg2_epu32)(__m128i partial, __m128i w12)
{
    sha_ni_words w = (sha_ni_words)partial;
    for (size_t t = 0; t < 4; t++) {
        uint32_t x = t < 2 ? ((sha_ni_words)w12)[t + 2] : w[t - 2];
        w[t] += sha_ni_ror(x, 17) ^ sha_ni_ror(x, 19) ^ x >> 10;
    }
    return (__m128i)w;
}

INTRINSIC __m128i(_mm_sha256rnds2_epu32)(__m128i cdgh, __m128i abef, __m128i kw)
{
    sha_ni_words x = (sha_ni_words)abef, y = (sha_ni_words)cdgh;
    for (size_t t = 0; t < 2; t++) {
        uint32_t a = x[3], b = x[2], c = y[3], d = y[2], e = x[1], f = x[0], g = y[1], h = y[0];
        uint32_t t1 = h + (sha_ni_ror(e, 6) ^ sha_ni_ror(e, 11) ^ sha_ni_ror(e, 25)) +
                      ((e & f) | (~e & g)) + ((sha_ni_words)kw)[t];
        uint32_t t2 =
            (sha_ni_ror(a, 2) ^ sha_ni_ror(a, 13) ^ sha_ni_ror(a, 22)) + ((a & b) | (c & (a | b)));
        x = (sha_ni_words){e, d + t1, a, t1 + t2};
        y = (sha_ni_words){g, f, c, b};
    }
    return (__m128i)x;
}
