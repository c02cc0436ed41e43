/* ARIA on a batch of slices, built for each kernel. A key is added before the diffusion. */
#include "block/sbox/sliced_part.h"

/*
 * These are the places of odd rounds, and even ones flip bit 1 of each. AES instructions shift the
 * blocks for S1 and S2, and back for X1 and X2, so in each round one pair has to follow the other.
 * The S-boxes that take longest go first.
 */
static const struct sbox_layer of_odd_rounds = {
    4, 4, SHIFTED, true, {{&aria_x2, 3, 4}, {&aria_s2, 1, 4}, {&aria_x1, 2, 4}, {&aria_s1, 0, 4}},
};
static const struct sbox_layer of_even_rounds = {
    4,
    4,
    SHIFTED_BACK,
    true,
    {{&aria_x2, 3, 4}, {&aria_s2, 1, 4}, {&aria_s1, 0, 4}, {&aria_x1, 2, 4}},
};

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

INLINE void prepare_keys(key_byte *key, size_t rounds)
{
    for (size_t round = 1; round < rounds; round += 2) {
        prepare_key(key + round * SLICES, &of_odd_rounds, 0);
        prepare_key(key + (round + 1) * SLICES, &of_even_rounds, 2);
    }
}

INLINE void encrypt_batch(slice x[SLICES], const key_byte *key, size_t rounds, bool half_full)
{
    slice mixed[SLICES];
    EACH_SLICE
    for (size_t i = 0; i < SLICES; i++)
        mixed[i] = slice_xor(x[i], slice_of_key(&key[i]));

    for (size_t round = 0;; round += ROUNDS_UNROLLED) {
        UNROLL
        for (size_t n = 0; n < ROUNDS_UNROLLED; n++) {
            const size_t flip = 2 * (ROUNDS_UNROLLED == 2 ? n : round % 2);
            key += SLICES;
            substitute(x, mixed, key, n == 0 ? &of_odd_rounds : &of_even_rounds, flip, half_full);
            if (n == ROUNDS_UNROLLED - 1 && round + ROUNDS_UNROLLED == rounds)
                return;
            diffuse(mixed, x);
        }
    }
}
