/*
 * Included ahead of every file in the MemorySanitizer build. The sanitizer does not know what these
 * instructions do: it either reports a secret operand, or loses track of it across bytes. So each
 * runs on operands made public, and if any bit of them was secret, all of its result is.
 */
#pragma once

#include <sanitizer/msan_interface.h>

static inline int take_taint(const void *value, size_t len)
{
    int tainted = __msan_test_shadow(value, len) >= 0;
    __msan_unpoison(value, len);
    return tainted;
}

static inline void give_taint(const void *value, size_t len, int tainted)
{
    if (tainted)
        __msan_poison(value, len);
}

#define TAINTING(call, x, y, z)                                                                   \
    ({                                                                                            \
        __auto_type x_ = (x);                                                                     \
        __auto_type y_ = (y);                                                                     \
        __auto_type z_ = (z);                                                                     \
        int tainted_ =                                                                            \
            take_taint(&x_, sizeof x_) | take_taint(&y_, sizeof y_) | take_taint(&z_, sizeof z_); \
        __auto_type result_ = call;                                                               \
        give_taint(&result_, sizeof result_, tainted_);                                           \
        result_;                                                                                  \
    })

/* By their number of vector operands. Any further arguments are constants. */
#define SHIM1(name, x) TAINTING(__builtin_ia32_##name(x_), x, 0, 0)
#define SHIM2(name, x, y, ...) TAINTING(__builtin_ia32_##name(x_, y_, ##__VA_ARGS__), x, y, 0)
#define SHIM3(name, x, y, z, ...) \
    TAINTING(__builtin_ia32_##name(x_, y_, z_, ##__VA_ARGS__), x, y, z)

/* The intrinsics are written in terms of these. */
#define __builtin_ia32_aesimc128(...) SHIM1(aesimc128, __VA_ARGS__)
#define __builtin_ia32_aesenc128(...) SHIM2(aesenc128, __VA_ARGS__)
#define __builtin_ia32_aesenc256(...) SHIM2(aesenc256, __VA_ARGS__)
#define __builtin_ia32_aesenc512(...) SHIM2(aesenc512, __VA_ARGS__)
#define __builtin_ia32_aesenclast128(...) SHIM2(aesenclast128, __VA_ARGS__)
#define __builtin_ia32_aesenclast256(...) SHIM2(aesenclast256, __VA_ARGS__)
#define __builtin_ia32_aesenclast512(...) SHIM2(aesenclast512, __VA_ARGS__)
#define __builtin_ia32_aesdec128(...) SHIM2(aesdec128, __VA_ARGS__)
#define __builtin_ia32_aesdec256(...) SHIM2(aesdec256, __VA_ARGS__)
#define __builtin_ia32_aesdec512(...) SHIM2(aesdec512, __VA_ARGS__)
#define __builtin_ia32_aesdeclast128(...) SHIM2(aesdeclast128, __VA_ARGS__)
#define __builtin_ia32_aesdeclast256(...) SHIM2(aesdeclast256, __VA_ARGS__)
#define __builtin_ia32_aesdeclast512(...) SHIM2(aesdeclast512, __VA_ARGS__)
#define __builtin_ia32_pclmulqdq128(...) SHIM2(pclmulqdq128, __VA_ARGS__)
#define __builtin_ia32_pclmulqdq256(...) SHIM2(pclmulqdq256, __VA_ARGS__)
#define __builtin_ia32_pclmulqdq512(...) SHIM2(pclmulqdq512, __VA_ARGS__)
#define __builtin_ia32_pshufb128(...) SHIM2(pshufb128, __VA_ARGS__)
#define __builtin_ia32_pshufb256(...) SHIM2(pshufb256, __VA_ARGS__)
#define __builtin_ia32_pshufb512(...) SHIM2(pshufb512, __VA_ARGS__)
#define __builtin_ia32_permvardi512(...) SHIM2(permvardi512, __VA_ARGS__)
#define __builtin_ia32_sha1msg1(...) SHIM2(sha1msg1, __VA_ARGS__)
#define __builtin_ia32_sha1msg2(...) SHIM2(sha1msg2, __VA_ARGS__)
#define __builtin_ia32_sha1nexte(...) SHIM2(sha1nexte, __VA_ARGS__)
#define __builtin_ia32_sha1rnds4(...) SHIM2(sha1rnds4, __VA_ARGS__)
#define __builtin_ia32_sha256msg1(...) SHIM2(sha256msg1, __VA_ARGS__)
#define __builtin_ia32_sha256msg2(...) SHIM2(sha256msg2, __VA_ARGS__)
#define __builtin_ia32_sha256rnds2(...) SHIM3(sha256rnds2, __VA_ARGS__)
#define __builtin_ia32_pternlogq128_mask(...) SHIM3(pternlogq128_mask, __VA_ARGS__)
#define __builtin_ia32_pternlogq256_mask(...) SHIM3(pternlogq256_mask, __VA_ARGS__)
#define __builtin_ia32_pternlogq512_mask(...) SHIM3(pternlogq512_mask, __VA_ARGS__)
#define __builtin_ia32_vgf2p8affineqb_v16qi(...) SHIM2(vgf2p8affineqb_v16qi, __VA_ARGS__)
#define __builtin_ia32_vgf2p8affineqb_v32qi(...) SHIM2(vgf2p8affineqb_v32qi, __VA_ARGS__)
#define __builtin_ia32_vgf2p8affineqb_v64qi(...) SHIM2(vgf2p8affineqb_v64qi, __VA_ARGS__)
#define __builtin_ia32_vgf2p8affineinvqb_v16qi(...) SHIM2(vgf2p8affineinvqb_v16qi, __VA_ARGS__)
#define __builtin_ia32_vgf2p8affineinvqb_v32qi(...) SHIM2(vgf2p8affineinvqb_v32qi, __VA_ARGS__)
#define __builtin_ia32_vgf2p8affineinvqb_v64qi(...) SHIM2(vgf2p8affineinvqb_v64qi, __VA_ARGS__)
