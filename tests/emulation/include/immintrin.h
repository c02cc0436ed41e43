/*
 * Stands in for the compiler's header in an emulated kernel, which is built for SSSE3 at most.
 * SIMDe supplies most intrinsics, and the headers below add those that it lacks.
 */
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/clmul.h>
#include <simde/x86/gfni.h>

/* SIMDe may use SSSE3, but only a kernel's own flags may choose its paths. */
#undef __SSE3__
#undef __SSSE3__

#include "base/bytes.h"

/* Emulation has no registers to keep vectors in, so unrolling would only slow the compiler. */
#undef UNROLL
#define UNROLL

/*
 * An addition's name is in parentheses. If a later SIMDe has the intrinsic, its macro then leaves
 * the definition alone, and takes the calls.
 */
#define INTRINSIC static __attribute__((noinline, unused))

typedef simde__mmask8 __mmask8;
typedef simde__mmask16 __mmask16;
typedef simde__mmask32 __mmask32;
typedef simde__mmask64 __mmask64;

#include "emulation/aes.h"
#include "emulation/sha.h"

#define MM(op) _mm_##op
#define MM_LANES(op) _mm_##op##_si128
#define MM_VECTOR __m128i
#include "emulation/any_width.h"

#define MM(op) _mm256_##op
#define MM_LANES(op) _mm256_##op##_epi128
#define MM_VECTOR __m256i
#include "emulation/any_width.h"

#define MM(op) _mm512_##op
#define MM_LANES(op) _mm512_##op##_epi128
#define MM_VECTOR __m512i
#include "emulation/any_width.h"

#include "emulation/one_width.h"

/* SIMDe's have 256 cases each, which makes a bitsliced kernel slow to build and to run. */
#undef _mm_ternarylogic_epi64
#undef _mm256_ternarylogic_epi64
#undef _mm512_ternarylogic_epi64
#define _mm_ternarylogic_epi64 _mm_ternary
#define _mm256_ternarylogic_epi64 _mm256_ternary
#define _mm512_ternarylogic_epi64 _mm512_ternary
