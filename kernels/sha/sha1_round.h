/* The round of SHA-1 (FIPS 180-4, sections 4.1.1 and 6.1.2). */
#pragma once

#include "sha/constants.h"
#include "vec/words32.h"

/* s is a to e, t is known at compile time, and kw is K[t] + W[t]. */
INLINE void sha1_round(uint32_t s[5], size_t t, uint32_t kw)
{
    uint32_t a = s[0], b = s[1], c = s[2], d = s[3], e = s[4];
    uint32_t early = barrier32(e + kw), f = t < 20 ? select32(b, c, d) : b ^ (c ^ d);
    if (t / 20 == 2) {
        /* The majority, as a sum of two parts that share no bit. Only one of them waits for b. */
        early = barrier32(early + (c & d));
        f = b & (c ^ d);
    }
    /* `a` is ready last. The barrier keeps compilers from adding it in any earlier. */
    s[0] = barrier32(early + f) + rotate_left32(a, 5);
    s[1] = a, s[2] = rotate_left32(b, 30), s[3] = c, s[4] = d;
}
