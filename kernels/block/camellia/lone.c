/*
 * Camellia's key schedule, and the cipher on one block, built for each version of the S-box.
 *
 * The schedule lists the 64-bit keys in the order of their use: two for whitening, then six for
 * rounds and two for FL in turn, and two for whitening in place of the last FL.
 *
 * F leaves out F_CONSTANT, so a lone half is off by that after one round has added to it, right
 * after two, and off again after three. The round keys allow for this, and so do the last two keys.
 * Before FL, the halves are put right.
 */
#include "block/camellia/sliced_keys.h"
#include "block/sbox/lone_part.h"

#ifdef SBOX_BY_CIRCUIT
#include "block/camellia/half_scalar.h"
#else
#include "block/camellia/half_vector.h"
#endif

enum { KL, KR, KA, KB, SOURCES };

/* A key is the left half of its source, rotated left by this many bits. */
struct recipe {
    uint8_t source, rotation;
};

/* The two halves of one rotation. */
#define BOTH(source, rotation) {source, rotation}, {source, ((rotation) + 64) % 128}

/* RFC 3713, section 2.2. A line is six rounds and the FL or whitening that follows them. */
/* clang-format off */
static const struct recipe for_short_keys[] = {
    BOTH(KL, 0),
    BOTH(KA, 0),  BOTH(KL, 15),          BOTH(KA, 15),  BOTH(KA, 30),
    BOTH(KL, 45), {KA, 45}, {KL, 60 + 64}, BOTH(KA, 60),  BOTH(KL, 77),
    BOTH(KL, 94), BOTH(KA, 94),          BOTH(KL, 111), BOTH(KA, 111),
};

static const struct recipe for_long_keys[] = {
    BOTH(KL, 0),
    BOTH(KB, 0),  BOTH(KR, 15), BOTH(KA, 15),  BOTH(KR, 30),
    BOTH(KB, 30), BOTH(KL, 45), BOTH(KA, 45),  BOTH(KL, 60),
    BOTH(KR, 60), BOTH(KB, 60), BOTH(KL, 77),  BOTH(KA, 77),
    BOTH(KR, 94), BOTH(KA, 94), BOTH(KL, 111), BOTH(KB, 111),
};
/* clang-format on */

/* Makes KA, and KB if there are to be `count` sources, from KL and KR. */
INLINE void derive_sources(uint64_t k[SOURCES][2], size_t count)
{
    static const uint64_t sigma[] = {0xa09e667f3bcc908b, 0xb67ae8584caa73b2, 0xc6ef372fe94f82be,
                                     0x54ff53a5f1d36f1c, 0x10e527fade682d1d, 0xb05688c2b3e6c1fd};
    /* Each pair of rounds starts by adding KR or KL, and the second and third leave a source. */
    half d[2] = {half_from_word(k[KL][0]), half_from_word(k[KL][1])};
    for (size_t pair = 0; pair + 1 < count; pair++) {
        const uint64_t *added = k[pair == 1 ? KL : KR];
        d[0] ^= half_from_word(added[0]);
        d[1] ^= half_from_word(added[1]);
        for (size_t round = 2 * pair; round < 2 * pair + 2; round++) {
            const half x = into_basis(d[0] ^ (sigma[round] ^ SBOX_OFFSETS));
            const half sum = d[1] ^ F_CONSTANT ^ out_of_basis(add_f(half_from_word(0), x));
            d[1] = d[0];
            d[0] = sum;
        }
        if (pair > 0) {
            k[pair + 1][0] = half_to_word(d[0]);
            k[pair + 1][1] = half_to_word(d[1]);
        }
    }
}

INLINE uint64_t follow(const uint64_t source[2], unsigned rotation)
{
    const uint64_t high = source[rotation / 64], low = source[1 - rotation / 64];
    return high << rotation % 64 | low >> 1 >> (63 - rotation % 64);
}

INLINE void expand_key(struct schedule *schedule, const uint8_t *key, size_t key_len,
                       enum direction direction)
{
    const bool is_short = key_len == 16;
    uint64_t k[SOURCES][2];
    k[KL][0] = load_be64(key);
    k[KL][1] = load_be64(key + 8);
    k[KR][0] = is_short ? 0 : load_be64(key + 16);
    k[KR][1] = is_short ? 0 : key_len == 24 ? ~k[KR][0] : load_be64(key + 24);
    derive_sources(k, is_short ? KB : SOURCES);

    const struct recipe *recipes = is_short ? for_short_keys : for_long_keys;
    const size_t count = is_short ? COUNT_OF(for_short_keys) : COUNT_OF(for_long_keys);
    uint64_t words[COUNT_OF(for_long_keys)];
    schedule->rounds = count / 8 * GROUP_ROUNDS;
    for (size_t i = 0; i < count; i++) {
        /* Decryption takes the keys in reverse, but for the order within the outermost pairs. */
        const bool whitens = i < 2 || i >= count - 2;
        const struct recipe *r = &recipes[direction == FORWARD ? i : (count - 1 - i) ^ whitens];
        const size_t round = (i + 6) % 8;
        const bool is_for_round = round < GROUP_ROUNDS;
        const bool meets_an_offset = i >= count - 2 || round == 1 || round == 2 || round == 5;

        words[i] = follow(k[r->source], r->rotation) ^ (is_for_round ? SBOX_OFFSETS : 0);
        const half x = half_from_word(words[i] ^ (meets_an_offset ? F_CONSTANT : 0));
        schedule->for_lone[i] = (block){0} + (is_for_round ? into_basis(x) : x);
    }
    write_sliced_keys(schedule->for_sliced, words, schedule->rounds);
}

/* FL is these two steps in this order, and its inverse is them in the other. */
INLINE half change_right_word(half x, half key)
{
    const half masked = x & key;
    return x ^ (masked >> 31 & 0xfffffffe) ^ masked >> 63;
}

INLINE half change_left_word(half x, half key)
{
    return x ^ (x | key) << 32;
}

INLINE block encrypt_block(const void *keys, block x)
{
    const struct schedule *schedule = keys;
    const block *key = schedule->for_lone;
    half left = half_of_block(x, 0) ^ half_of_key(key);
    half right = half_of_block(x, 1) ^ half_of_key(key + 1);
    key += 2;

    for (size_t done = GROUP_ROUNDS;; done += GROUP_ROUNDS, key += 2) {
        /* A half gets its next round key before F is added to it, so that no round waits for one.
         */
        half keyed = into_basis(left) ^ half_of_key(key), other = into_basis(right);
        for (size_t round = 0; round < GROUP_ROUNDS; round++, key++) {
            const half next_key =
                round + 1 < GROUP_ROUNDS ? half_of_key(key + 1) : half_from_word(0);
            const half sum = add_f(vec_barrier(other ^ next_key), keyed);
            other = keyed ^ half_of_key(key);
            keyed = sum;
        }
        left = out_of_basis(keyed);
        right = out_of_basis(other);
        if (done == schedule->rounds)
            return join_halves(right ^ half_of_key(key), left ^ half_of_key(key + 1));

        const half left_key = half_of_key(key), right_key = half_of_key(key + 1);
        left = change_left_word(change_right_word(left ^ F_CONSTANT, left_key), left_key);
        right = change_right_word(change_left_word(right ^ F_CONSTANT, right_key), right_key);
    }
}
