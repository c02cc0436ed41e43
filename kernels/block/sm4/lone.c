/*
 * SM4's key schedule, and the cipher on one block, built for each version of the S-box.
 *
 * The rounds only XOR words together, so every byte can stay in the basis that the inversion takes,
 * from the first round to the last. L then joins the S-box's last map. It adds a byte s to its own
 * place as the "near" part, s ^ s << 2, and to the next two as the "far" part, s rotated left by
 * two bits. The fourth place gets both.
 *
 * T leaves out a constant, so a word is off by that after an odd number of rounds has added to it.
 * The round keys allow for this, and by the end each word has had eight.
 */
#include "block/sbox/lone_part.h"

#ifdef SBOX_BY_CIRCUIT
#include "block/sm4/word_scalar.h"
#else
#include "block/sm4/word_vector.h"
#endif

enum { ROUNDS = 32 };

/* The true S-box is S(x ^ SBOX_OFFSET) ^ SBOX_CONSTANT, and L turns the latter into T_CONSTANT. */
static const uint32_t SBOX_OFFSET = 0x75757575, SBOX_CONSTANT = 0xd3d3d3d3, T_CONSTANT = 0x4f4f4f4f;

/* CK: byte j of round i's is 7(4i + j) mod 256. */
INLINE uint32_t round_constant(size_t round)
{
    uint32_t constant = 0;
    UNROLL
    for (size_t j = 0; j < 4; j++)
        constant = constant << 8 | (uint8_t)(7 * (4 * round + j));
    return constant;
}

INLINE void expand_key(struct schedule *schedule, const uint8_t *key, size_t key_len,
                       enum direction direction)
{
    (void)key_len;
    uint32_t a = load_be32(key) ^ 0xa3b1bac6, b = load_be32(key + 4) ^ 0x56aa3350;
    uint32_t c = load_be32(key + 8) ^ 0x677d9197, d = load_be32(key + 12) ^ 0xb27022dc;
    schedule->rounds = ROUNDS;
    for (size_t i = 0; i < ROUNDS; i++) {
        const uint32_t early = u32_barrier(b ^ c ^ round_constant(i) ^ SBOX_OFFSET);
        const uint32_t s = substitute_number(early ^ d) ^ SBOX_CONSTANT;
        const uint32_t next = a ^ s ^ rotate_left32(s, 13) ^ rotate_left32(s, 23);
        a = b, b = c, c = d, d = next;

        const size_t round = direction == FORWARD ? i : ROUNDS - 1 - i;
        const size_t additions = (round + 1) / 4 + (round + 2) / 4 + (round + 3) / 4;
        const uint32_t round_key = next ^ SBOX_OFFSET ^ (additions % 2 ? T_CONSTANT : 0);
        schedule->for_lone[round] = key_from_number(round_key);
        store_be32(schedule->for_sliced + 4 * round, round_key);
    }
}

INLINE block encrypt_block(const void *keys, block in)
{
    const block *key = ((const struct schedule *)keys)->for_lone;
    word x[4];
    split_block(x, in);

    /* T is added straight to the next round's input, and the new word is taken back out of that. */
    word input = word_barrier(x[1] ^ x[2] ^ word_of_key(key)) ^ x[3];
    for (size_t round = 1; round <= ROUNDS; round++) {
        const word rest = word_barrier(x[2] ^ x[3] ^ word_of_key(key + round));
        input = add_t(word_barrier(x[0] ^ rest), input);
        x[0] = x[1], x[1] = x[2], x[2] = x[3], x[3] = input ^ rest;
    }
    return join_words(x[3], x[2], x[1], x[0]);
}
