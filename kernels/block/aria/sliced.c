/* ARIA on a batch of slices, built for each kernel. */
#include "block/sbox/sliced_kernel.h"

/* Odd rounds have `shift` 0, and even ones 2. */
INLINE void substitute_all(slice out[SLICES], const slice in[SLICES], const key_byte *key,
                           size_t shift, bool half_full)
{
    substitute(out, in, key, &aria_s1, (struct places){0 ^ shift, 4, 4}, half_full);
    substitute(out, in, key, &aria_s2, (struct places){1 ^ shift, 4, 4}, half_full);
    substitute(out, in, key, &aria_x1, (struct places){2 ^ shift, 4, 4}, half_full);
    substitute(out, in, key, &aria_x2, (struct places){3 ^ shift, 4, 4}, half_full);
}

INLINE vec term(const slice x[SLICES], size_t n, size_t byte, size_t p)
{
    return x[aria_terms[n][byte]].plane[p];
}

/* Each byte is the sum of seven. Byte i of the first word shares four of them with three others. */
INLINE void diffuse(slice out[SLICES], const slice in[SLICES])
{
    EACH_SLICE
    for (size_t p = 0; p < PLANES; p++) {
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            const vec shared =
                vec_barrier(vec_xor3(term(in, 0, i, p), term(in, 1, i, p), term(in, 2, i, p)) ^
                            term(in, 3, i, p));
            const size_t sharers[] = {i, 5 ^ i, 11 ^ i, 14 ^ i};
            UNROLL
            for (size_t n = 0; n < COUNT_OF(sharers); n++) {
                const size_t to = sharers[n];
                out[to].plane[p] = vec_barrier(
                    vec_xor3(term(in, 4, to, p), term(in, 5, to, p), term(in, 6, to, p)) ^ shared);
            }
        }
    }
}

INLINE void encrypt_batch(slice x[SLICES], const key_byte *key, size_t rounds, bool half_full)
{
    slice substituted[SLICES];
    for (size_t done = 2;; done += 2, key += 2 * SLICES) {
        substitute_all(substituted, x, key, 0, half_full);
        diffuse(x, substituted);
        substitute_all(substituted, x, key + SLICES, 2, half_full);
        if (done == rounds)
            break;
        diffuse(x, substituted);
    }
    EACH_SLICE
    for (size_t i = 0; i < SLICES; i++)
        x[i] = slice_xor(substituted[i], slice_of_key(&key[2 * SLICES + i]));
}
