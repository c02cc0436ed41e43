/*
 * One or two blocks at a time in 64-bit words.
 *
 * A block is two squares (vec/square.h), of its low and of its high nibbles. Only the S-box is
 * bitsliced, so the rest of a round works on two words and not on eight. The rounds are fixsliced:
 * see sliced_round.h.
 */
#define VEC_BYTES 8

#include "block/aes/scalar.h"
#include "base/secret_memory.h"
#include "block/aes/sliced_round.h"
#include "block/chain.h"
#include "block/counter.h"

#define EVERY_BYTE UINT64_C(0x0101010101010101)
#define EVERY_CELL UINT64_C(0x1111111111111111)

struct nibbles {
    square low, high;
};

/* a | b << shift, where the two share no bits. As a sum, it is one instruction on most CPUs. */
INLINE uint64_t join(uint64_t a, uint64_t b, unsigned shift)
{
    return gate(a + (gate(b) << shift));
}

/*
 * The S-box or its inverse, without SBOX_CONSTANT, where each word holds 2, 4 or 8 slices,
 * interleaved. A slice is a word shifted down: its own bits count, and those between them are
 * noise.
 */
INLINE void substitute(uint64_t *words, unsigned slices, bool inverse)
{
    vec x[8];
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[i] = words[i / slices] >> i % slices;
    if (inverse)
        inverse_sbox(x);
    else
        sbox(x);
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[i] &= UINT64_MAX / ((1u << slices) - 1);
    vec twos[] = {join(x[0], x[1], 1), join(x[2], x[3], 1), join(x[4], x[5], 1),
                  join(x[6], x[7], 1)};
    vec fours[] = {join(twos[0], twos[1], 2), join(twos[2], twos[3], 2)};
    if (slices == 2)
        words[0] = twos[0], words[1] = twos[1], words[2] = twos[2], words[3] = twos[3];
    else if (slices == 4)
        words[0] = fours[0], words[1] = fours[1];
    else
        words[0] = join(fours[0], fours[1], 4);
}

INLINE uint32_t sub_word(uint64_t word)
{
    substitute(&word, 8, false);
    return (uint32_t)(word ^ SBOX_CONSTANT * EVERY_BYTE);
}

INLINE void sub_bytes(struct nibbles *x, bool inverse)
{
    uint64_t words[] = {x->low, x->high};
    substitute(words, 4, inverse);
    *x = (struct nibbles){words[0], words[1]};
}

/* Two blocks share one pass through the circuit. */
INLINE void sub_bytes_of_both(struct nibbles x[2], bool inverse)
{
    uint64_t words[] = {x[0].low, x[1].low, x[0].high, x[1].high};
    swap_bits(&words[0], &words[1], 2);
    swap_bits(&words[2], &words[3], 2);
    substitute(words, 2, inverse);
    swap_bits(&words[0], &words[1], 2);
    swap_bits(&words[2], &words[3], 2);
    x[0] = (struct nibbles){words[0], words[2]};
    x[1] = (struct nibbles){words[1], words[3]};
}

INLINE struct nibbles add(struct nibbles a, struct nibbles b)
{
    return (struct nibbles){gate(a.low ^ b.low), gate(a.high ^ b.high)};
}

INLINE struct nibbles shift_rows(struct nibbles x, unsigned times)
{
    return (struct nibbles){vec_shear_square(x.low, times), vec_shear_square(x.high, times)};
}

/* Each byte takes the one `rows` further down its column, which runs diagonally. */
INLINE struct nibbles rotate(struct nibbles x, unsigned rows, unsigned lag)
{
    return (struct nibbles){vec_rotate_square(x.low, rows, rows * lag % 4),
                            vec_rotate_square(x.high, rows, rows * lag % 4)};
}

/* 2x + addend, in AES's field, where 2^8 is 0x1b. */
INLINE struct nibbles add_doubled(struct nibbles addend, struct nibbles x)
{
    const square carry = x.low >> 3 & EVERY_CELL, overflow = gate(x.high >> 3 & EVERY_CELL);
    const square kept = 7 * EVERY_CELL, eleven = join(overflow, join(overflow, overflow, 2), 1);
    return add(add(addend, (struct nibbles){(x.low & kept) << 1, join(carry, x.high & kept, 1)}),
               (struct nibbles){eleven, overflow});
}

/* The sums are those of slices_mix_diagonals() and slices_unmix_diagonals(). */
INLINE struct nibbles mix_at_lag(struct nibbles x, struct nibbles key, bool inverse, unsigned lag)
{
    if (!inverse) {
        const struct nibbles below = rotate(x, 1, lag), t = add(x, below);
        return add(add_doubled(add(below, key), t), rotate(t, 2, lag));
    }
    x = add(x, key);
    const struct nibbles t = add(x, rotate(x, 1, lag)), w = add_doubled(x, t);
    const struct nibbles v = add_doubled(t, add_doubled((struct nibbles){0}, w));
    return add(add(w, v), rotate(v, 2, lag));
}

INLINE struct nibbles key_of(const struct lone_keys *keys, size_t round)
{
    return (struct nibbles){keys->nibbles[round][0], keys->nibbles[round][1]};
}

INLINE void mix_each(struct nibbles *x, bool both, struct nibbles key, bool inverse, unsigned lag)
{
    x[0] = mix_at_lag(x[0], key, inverse, lag);
    if (both)
        x[1] = mix_at_lag(x[1], key, inverse, lag);
}

INLINE struct nibbles to_nibbles(block x)
{
    const block halves = block_from_le64(x[0], x[1]);
    struct nibbles y = {halves[0], halves[1]};
    exchange_halves_and_squares(&y.low, &y.high, true);
    return y;
}

INLINE block from_nibbles(struct nibbles x)
{
    exchange_halves_and_squares(&x.low, &x.high, false);
    return block_from_le64(x.low, x.high);
}

/* The plaintext's side of the cipher is ahead by 0 or 2 ShiftRows, which are their own inverse. */
INLINE struct nibbles toggle_lead(const struct lone_keys *keys, struct nibbles x)
{
    return fixsliced_lead(keys->schedule.rounds, 0) ? shift_rows(x, 2) : x;
}

INLINE struct nibbles enter(const struct lone_keys *keys, block x, bool inverse)
{
    return inverse ? add(to_nibbles(x), key_of(keys, keys->schedule.rounds))
                   : add(toggle_lead(keys, to_nibbles(x)), key_of(keys, 0));
}

INLINE block leave(const struct lone_keys *keys, struct nibbles x, bool inverse)
{
    return from_nibbles(inverse ? toggle_lead(keys, add(x, key_of(keys, 0)))
                                : add(x, key_of(keys, keys->schedule.rounds)));
}

INLINE void crypt_blocks(const struct lone_keys *keys, block *blocks, bool both, bool inverse)
{
    const size_t rounds = keys->schedule.rounds;
    struct nibbles x[2] = {enter(keys, blocks[0], inverse)};
    if (both)
        x[1] = enter(keys, blocks[1], inverse);
    for (size_t n = 1;; n++) {
        if (both)
            sub_bytes_of_both(x, inverse);
        else
            sub_bytes(x, inverse);
        if (n == rounds)
            break;
        const size_t round = inverse ? rounds - n : n;
        const unsigned lag = -fixsliced_lead(rounds, round) % 4;
        if (lag == 0)
            mix_each(x, both, key_of(keys, round), inverse, 0);
        else if (lag == 1)
            mix_each(x, both, key_of(keys, round), inverse, 1);
        else if (lag == 2)
            mix_each(x, both, key_of(keys, round), inverse, 2);
        else
            mix_each(x, both, key_of(keys, round), inverse, 3);
    }
    blocks[0] = leave(keys, x[0], inverse);
    if (both)
        blocks[1] = leave(keys, x[1], inverse);
}

/* Every round key after the first includes SBOX_CONSTANT. */
INLINE void convert_key(struct lone_keys *keys, size_t round)
{
    const uint64_t constant = round > 0 ? SBOX_CONSTANT * EVERY_BYTE : 0;
    const unsigned lead = fixsliced_lead(keys->schedule.rounds, round);
    struct nibbles x = to_nibbles(keys->schedule.round_keys[round] ^ constant);
    x = lead == 0   ? x
        : lead == 1 ? shift_rows(x, 1)
        : lead == 2 ? shift_rows(x, 2)
                    : shift_rows(x, 3);
    keys->nibbles[round][0] = x.low;
    keys->nibbles[round][1] = x.high;
}

WORKER stack_mark convert_keys(struct lone_keys *keys)
{
    for (size_t round = 0; round <= keys->schedule.rounds; round++)
        convert_key(keys, round);
    keys->has_nibbles = true;
    return stack_mark_here();
}

INLINE stack_mark complete_keys(struct lone_keys *keys)
{
    return LIKELY(keys->has_nibbles) ? UINTPTR_MAX : convert_keys(keys);
}

__attribute__((noinline)) stack_mark lone_set_key(struct lone_keys *keys, const uint8_t *key,
                                                  size_t key_len, enum direction direction)
{
    enum { FEWEST_KEYS = 11 };
    (void)direction;
    struct aes_schedule *schedule = &keys->schedule;
    wipe_small(schedule->round_keys + FEWEST_KEYS, sizeof(block[AES_MAX_ROUNDS + 1 - FEWEST_KEYS]));
    if (keys->has_nibbles)
        wipe_small(keys->nibbles, sizeof keys->nibbles);
    keys->has_nibbles = false;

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

INLINE void crypt_one_or_two(const struct lone_keys *keys, bool inverse, const uint8_t *counter,
                             size_t skip, const uint8_t *in, uint8_t *out, size_t blocks)
{
    block x[2] = {0};
    for (size_t n = 0; n < min_size(blocks, 2); n++)
        x[n] = counter ? counter_after(counter, skip + n) : block_load(in + n * AES_BLOCK_BYTES);
    if (blocks == 1)
        crypt_blocks(keys, x, false, inverse);
    else
        crypt_blocks(keys, x, true, inverse);
    for (size_t n = 0, at = 0; n < blocks; n++, at += AES_BLOCK_BYTES) {
        block_store(out + at, counter ? x[n] ^ block_load(in + at) : x[n]);
        memory_barrier(out); /* Or this would become a call of memcpy(). */
    }
}

__attribute__((noinline)) stack_mark lone_encrypt(struct lone_keys *keys, const uint8_t *counter,
                                                  size_t skip, const uint8_t *in, uint8_t *out,
                                                  size_t blocks)
{
    const stack_mark mark = complete_keys(keys);
    crypt_one_or_two(keys, false, counter, skip, in, out, blocks);
    return stack_mark_deeper(mark, stack_mark_here());
}

__attribute__((noinline)) stack_mark lone_decrypt(struct lone_keys *keys, const uint8_t *in,
                                                  uint8_t *out, size_t blocks)
{
    const stack_mark mark = complete_keys(keys);
    crypt_one_or_two(keys, true, NULL, 0, in, out, blocks);
    return stack_mark_deeper(mark, stack_mark_here());
}

INLINE block encrypt_block(const void *keys, block x)
{
    crypt_blocks(keys, &x, false, false);
    return x;
}

__attribute__((noinline)) stack_mark lone_chain(struct lone_keys *keys, enum chain chain,
                                                uint8_t *iv, const uint8_t *in, uint8_t *out,
                                                size_t count)
{
    const stack_mark mark = complete_keys(keys);
    run_chain(keys, AES_BLOCK_BYTES, chain, iv, in, out, count);
    return stack_mark_deeper(mark, stack_mark_here());
}
