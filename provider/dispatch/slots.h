/*
 * OpenSSL does not tell a function such as newctx which algorithm it means. So each algorithm gets
 * a numbered slot, with functions of its own that only pass the number on.
 */
#pragma once

/* The numbers are pasted into names, so they are written as two hexadecimal digits. */
/* clang-format off */
#define SIXTEEN_SLOTS(F, high)                                      \
    F(high##0) F(high##1) F(high##2) F(high##3) F(high##4) F(high##5) F(high##6) F(high##7) \
    F(high##8) F(high##9) F(high##a) F(high##b) F(high##c) F(high##d) F(high##e) F(high##f)

#define EACH_OF_128_SLOTS(F)                                        \
    SIXTEEN_SLOTS(F, 0x0) SIXTEEN_SLOTS(F, 0x1) SIXTEEN_SLOTS(F, 0x2) SIXTEEN_SLOTS(F, 0x3) \
    SIXTEEN_SLOTS(F, 0x4) SIXTEEN_SLOTS(F, 0x5) SIXTEEN_SLOTS(F, 0x6) SIXTEEN_SLOTS(F, 0x7)

#define EACH_OF_256_SLOTS(F) EACH_OF_128_SLOTS(F)                   \
    SIXTEEN_SLOTS(F, 0x8) SIXTEEN_SLOTS(F, 0x9) SIXTEEN_SLOTS(F, 0xa) SIXTEEN_SLOTS(F, 0xb) \
    SIXTEEN_SLOTS(F, 0xc) SIXTEEN_SLOTS(F, 0xd) SIXTEEN_SLOTS(F, 0xe) SIXTEEN_SLOTS(F, 0xf)
/* clang-format on */
