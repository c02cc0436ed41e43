/*
 * One or two blocks at a time in 64-bit words. Only the S-box is bitsliced, so the round keys are
 * used as they are, and a short message under a new key does not wait for them to be sliced.
 */
#define VEC_BYTES 8

#include "block/aes/scalar.h"
#include "block/aes/sliced_round.h"
#include "block/chain.h"
#include "block/counter.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)
#define EVERY_COLUMN UINT64_C(0x0000000100000001)

/* Two columns in each, little-endian. */
struct halves {
    uint64_t low, high;
};

/*
 * The S-box, without SBOX_CONSTANT, where each word holds 2, 4 or 8 slices, interleaved. A slice is
 * a word shifted down: its own bits count, and those between them are noise.
 */
INLINE void substitute(uint64_t *words, unsigned slices)
{
    vec x[8];
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[i] = words[i / slices] >> i % slices;
    sbox(x);
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[i] = (x[i] & UINT64_MAX / ((1u << slices) - 1)) << i % slices;
    vec twos[] = {gate(x[0] | x[1]), gate(x[2] | x[3]), gate(x[4] | x[5]), gate(x[6] | x[7])};
    vec fours[] = {gate(twos[0] | twos[1]), gate(twos[2] | twos[3])};
    if (slices == 2)
        words[0] = twos[0], words[1] = twos[1], words[2] = twos[2], words[3] = twos[3];
    else if (slices == 4)
        words[0] = fours[0], words[1] = fours[1];
    else
        words[0] = fours[0] | fours[1];
}

INLINE uint32_t sub_word(uint64_t word)
{
    substitute(&word, 8);
    return (uint32_t)(word ^ SBOX_CONSTANT * EVERY_BYTE);
}

/* One word takes all the low nibbles, and the other the high ones. Its own inverse. */
INLINE struct halves exchange_nibbles(struct halves x)
{
    swap_bits(&x.low, &x.high, 4);
    return x;
}

INLINE void sub_bytes(struct halves *x)
{
    struct halves nibbles = exchange_nibbles(*x);
    uint64_t words[] = {nibbles.low, nibbles.high};
    substitute(words, 4);
    *x = exchange_nibbles((struct halves){words[0], words[1]});
}

/* Two blocks share one pass through the circuit. */
INLINE void sub_bytes_of_both(struct halves x[2])
{
    struct halves a = exchange_nibbles(x[0]), b = exchange_nibbles(x[1]);
    uint64_t words[] = {a.low, b.low, a.high, b.high};
    swap_bits(&words[0], &words[1], 2);
    swap_bits(&words[2], &words[3], 2);
    substitute(words, 2);
    swap_bits(&words[0], &words[1], 2);
    swap_bits(&words[2], &words[3], 2);
    x[0] = exchange_nibbles((struct halves){words[0], words[2]});
    x[1] = exchange_nibbles((struct halves){words[1], words[3]});
}

/* Rows 2 and 3 move by two columns, then rows 1 and 3 by one. */
INLINE struct halves shift_rows(struct halves x)
{
    uint64_t odd_rows = 0xff00ff00 * EVERY_COLUMN;
    uint64_t difference = (x.low ^ x.high) & 0xffff0000 * EVERY_COLUMN;
    uint64_t low = x.low ^ difference, high = x.high ^ difference;
    return (struct halves){vec_select(odd_rows, low >> 32 | high << 32, low),
                           vec_select(odd_rows, high >> 32 | low << 32, high)};
}

INLINE uint64_t rotate_columns(uint64_t x, unsigned rows)
{
    return vec_select((UINT32_MAX >> 8 * rows) * EVERY_COLUMN, x >> 8 * rows, x << (32 - 8 * rows));
}

INLINE uint64_t mix_columns(uint64_t x)
{
    uint64_t below = rotate_columns(x, 1), t = x ^ below, top = t & 0x80 * EVERY_BYTE;
    uint64_t overflow = gate(top - (top >> 7)) & 0x1b * EVERY_BYTE; /* No multiply of a secret. */
    return (t ^ top) << 1 ^ overflow ^ below ^ rotate_columns(t, 2);
}

INLINE struct halves load_halves(const uint8_t *bytes)
{
    return (struct halves){load_le64(bytes), load_le64(bytes + 8)};
}

INLINE void store_halves(uint8_t *bytes, struct halves x)
{
    block_store(bytes, block_from_le64(x.low, x.high));
}

INLINE struct halves xor_halves(struct halves x, const void *bytes, uint64_t constant)
{
    struct halves y = load_halves(bytes);
    return (struct halves){x.low ^ gate(y.low ^ constant), x.high ^ gate(y.high ^ constant)};
}

/* All of a round that follows its S-box. */
INLINE struct halves end_round(const struct aes_schedule *schedule, size_t round, struct halves x)
{
    x = shift_rows(x);
    if (round < schedule->rounds)
        x = (struct halves){mix_columns(x.low), mix_columns(x.high)};
    return xor_halves(x, &schedule->round_keys[round], SBOX_CONSTANT * EVERY_BYTE);
}

INLINE void encrypt(const struct aes_schedule *schedule, struct halves *x, bool both)
{
    x[0] = xor_halves(x[0], &schedule->round_keys[0], 0);
    if (both)
        x[1] = xor_halves(x[1], &schedule->round_keys[0], 0);
    for (size_t round = 1; round <= schedule->rounds; round++) {
        if (both)
            sub_bytes_of_both(x);
        else
            sub_bytes(x);
        x[0] = end_round(schedule, round, x[0]);
        if (both)
            x[1] = end_round(schedule, round, x[1]);
    }
}

__attribute__((noinline)) stack_mark lone_set_key(struct aes_schedule *schedule, const uint8_t *key,
                                                  size_t key_len)
{
    uint8_t *words = (uint8_t *)schedule->round_keys;
    uint32_t word = 0;
    for (size_t at = 0; at < key_len; at += 4) {
        word = (uint32_t)value_barrier(load_le32(key + at));
        store_le32(words + at, word);
    }
    schedule->rounds = key_len / 4 + 6;
    size_t end = (schedule->rounds + 1) * AES_BLOCK_BYTES;
    for (size_t at = key_len, step = 1; at < end; step++) {
        for (size_t offset = 0; offset < key_len && at < end; offset += 4, at += 4) {
            if (offset == 0 || (key_len == 32 && offset == 16))
                word = sub_word(word);
            if (offset == 0)
                word = (word >> 8 | word << 24) ^ round_constant(step);
            word ^= load_le32(words + at - key_len);
            store_le32(words + at, word);
        }
    }
    return stack_mark_here();
}

INLINE struct halves input_block(const uint8_t *counter, size_t skip, const uint8_t *in, size_t n)
{
    block x = counter ? counter_after(counter, skip + n) : block_load(in + n * AES_BLOCK_BYTES);
    return load_halves((const uint8_t *)&x);
}

INLINE void output_block(bool counting, const uint8_t *in, uint8_t *out, size_t n, struct halves x)
{
    store_halves(out + n * AES_BLOCK_BYTES,
                 counting ? xor_halves(x, in + n * AES_BLOCK_BYTES, 0) : x);
}

__attribute__((noinline)) stack_mark lone_encrypt(const struct aes_schedule *schedule,
                                                  const uint8_t *counter, size_t skip,
                                                  const uint8_t *in, uint8_t *out, size_t blocks)
{
    struct halves x[2] = {input_block(counter, skip, in, 0)};
    if (blocks == 1) {
        encrypt(schedule, x, false);
        output_block(counter, in, out, 0, x[0]);
    } else {
        x[1] = input_block(counter, skip, in, 1);
        encrypt(schedule, x, true);
        output_block(counter, in, out, 0, x[0]);
        output_block(counter, in, out, 1, x[1]);
    }
    return stack_mark_here();
}

INLINE block encrypt_block(const void *schedule, block x)
{
    struct halves y = load_halves((const uint8_t *)&x);
    encrypt(schedule, &y, false);
    return block_from_le64(y.low, y.high);
}

__attribute__((noinline)) stack_mark lone_chain(const struct aes_schedule *schedule,
                                                enum chain chain, uint8_t *iv, const uint8_t *in,
                                                uint8_t *out, size_t count)
{
    run_chain(schedule, AES_BLOCK_BYTES, chain, iv, in, out, count);
    return stack_mark_here();
}
