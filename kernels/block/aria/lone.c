/* ARIA's key schedule, and the cipher on one block, built for each version of the S-box. */
#include "block/sbox/lone_part.h"

#ifdef SBOX_BY_CIRCUIT
#include "block/aria/layers_scalar.h"
#else
#include "block/aria/layers_vector.h"
#endif

/* How far each word's S-boxes are from the order S1, S2, X1, X2. Rounds count from 1. */
enum { ODD = 0, EVEN = 2 };

/* What the linear S-boxes of sbox.h leave out: S1 and S2 add these last, and X1 and X2 first. */
INLINE state constant_after(unsigned shift)
{
    const uint64_t word = UINT64_C(0x0000e2630000e263) << 8 * shift;
    return state_from_block(block_from_le64(word, word));
}

INLINE state constant_before(unsigned shift)
{
    return constant_after(shift ^ 2);
}

/* The standard's FO or FE of x and the constant, plus `sum`. */
INLINE state add_round(state sum, state x, const uint64_t constant[2], unsigned shift)
{
    const state key = state_from_block(block_from_be64(constant[0], constant[1]));
    x = substitute(state_xor(x, state_xor(key, constant_before(shift))), shift);
    return diffuse(state_xor(x, constant_after(shift)), sum);
}

/* Rotates a big-endian number right, by a count that is no multiple of 64. */
INLINE state rotate_right128(state x, unsigned bits)
{
    const block bytes = state_to_block(x);
    const uint64_t high = load_be64((const uint8_t *)&bytes + 8 * (bits / 64));
    const uint64_t low = load_be64((const uint8_t *)&bytes + 8 * (1 - bits / 64));
    bits %= 64;
    return state_from_block(
        block_from_be64(high >> bits | low << (64 - bits), low >> bits | high << (64 - bits)));
}

/* RFC 5794, section 2.2. */
INLINE void expand_key(struct schedule *schedule, const uint8_t *key, size_t key_len,
                       enum direction direction)
{
    static const uint64_t constants[3][2] = {{0x517cc1b727220a94, 0xfe13abe8fa9a6ee0},
                                             {0x6db14acc9e21c820, 0xff28b1d5ef5de2b0},
                                             {0xdb92371d2126e970, 0x0324977504e8c90e}};
    static const uint8_t rotations[] = {19, 31, 128 - 61, 128 - 31, 128 - 19};
    const size_t extra = key_len / 8 - 2, rounds = 12 + 2 * extra;
    const state zero = {0};

    state w[4];
    w[0] = state_from_block(block_load(key));
    w[1] = extra > 0 ? state_from_block(block_load_partial(key + 16, 8 * extra)) : zero;
    w[1] = add_round(w[1], w[0], constants[extra], ODD);
    w[2] = add_round(w[0], w[1], constants[(extra + 1) % 3], EVEN);
    w[3] = add_round(w[1], w[2], constants[(extra + 2) % 3], ODD);

    /* What the S-boxes left out has been through the diffusion when it meets the next key. */
    const state offsets[] = {state_xor(constant_before(ODD), diffuse(constant_after(EVEN), zero)),
                             state_xor(constant_before(EVEN), diffuse(constant_after(ODD), zero))};
    schedule->rounds = rounds;
    for (size_t i = 0; i <= rounds; i++) {
        const size_t n = direction == FORWARD ? i : rounds - i;
        state x = state_xor(w[n % 4], rotate_right128(w[(n + 1) % 4], rotations[n / 4]));
        if (i == 0 || i == rounds)
            x = state_xor(x, i == 0 ? constant_before(ODD) : constant_after(EVEN));
        else
            x = direction == FORWARD ? state_xor(x, offsets[i % 2]) : diffuse(x, offsets[i % 2]);
        schedule->for_lone[i] = state_to_block(x);
        if (i > 0 && i < rounds)
            x = diffuse(x,
                        zero); /* Slices add it before the diffusion, which is its own inverse. */
        block_store(schedule->for_sliced + i * LANE_BYTES, state_to_block(x));
    }
}

INLINE block encrypt_block(const void *keys, block in)
{
    const struct schedule *schedule = keys;
    const block *key = schedule->for_lone;
    state x = state_from_block(in ^ key[0]);
    for (size_t done = 2;; done += 2) {
        x = substitute(diffuse(substitute(x, ODD), state_from_block(key[done - 1])), EVEN);
        if (done == schedule->rounds)
            return state_to_block(x) ^ key[done];
        x = diffuse(x, state_from_block(key[done]));
    }
}
