/*
 * SHA-256 with the rounds in general registers and the message schedule beside them in vectors.
 * Each lane schedules one block, so the first of VEC_BLOCKS blocks pays for them all.
 */
#include "sha/compress.h"
#include "sha/schedule.h"
#include "sha/sha256_round.h"

/* Loops take this many rounds at a time: the fewest that bring a to h back to their registers. */
enum { STEP = 8 };

/* sha256_sigma1() in the even words. Each word comes twice, so a 64-bit shift rotates it. */
INLINE vec32 sigma1_of_doubled(vec x)
{
    return ((vec32)x >> 10) ^ (vec32)(x >> 17) ^ (vec32)(x >> 19);
}

/*
 * The four words that follow these sixteen. The second pair depends on the first, and is also
 * left doubled in *last_pair, where the next call needs it.
 */
INLINE vec32 next_words(const vec32 w[4], vec *last_pair)
{
    vec32 w1 = vec32_window(w[0], w[1], 1), w9 = vec32_window(w[2], w[3], 1);
    vec32 partial = barrier32(w[0] + sha256_sigma0(w1) + w9);
    vec32 first = (vec32)vec_shuffle32(partial, 0, 0, 1, 1) + sigma1_of_doubled(*last_pair);
    vec32 second = (vec32)vec_shuffle32(partial, 2, 2, 3, 3) +
                   sigma1_of_doubled(vec_shuffle32(first, 0, 0, 2, 2));
    *last_pair = vec_shuffle32(second, 0, 0, 2, 2);
    return (vec32)vec_join32(vec_shuffle32(first, 0, 2, 0, 2), (vec)second, 2);
}

INLINE vec32 plus_constants(vec32 w, const uint32_t k[4])
{
    return w + (vec32)vec_broadcast(block_load((const uint8_t *)k));
}

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    vec32 schedule[16];
    uint32_t s[8];
    load_words(s, h, 8);
    do {
        size_t lanes = min_size(blocks, VEC_BLOCKS);
        vec32 w[4];
        load_message_words(w, data, lanes);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            schedule[i] = plus_constants(w[i], sha256_k + 4 * i);
        memory_barrier(schedule);
        vec last_pair = vec_shuffle32(w[3], 2, 2, 3, 3);

        vec32 *row = schedule;
        for (const uint32_t *k = sha256_k + 16; k < sha256_k + 64; k += STEP) {
            UNROLL
            for (size_t i = 0; i < STEP / 4; i++, row++) {
                vec32 next = next_words(w, &last_pair);
                w[0] = w[1], w[1] = w[2], w[2] = w[3], w[3] = next;
                row[4] = plus_constants(next, k + 4 * i);
                memory_barrier(row);
                UNROLL
                for (size_t t = 0; t < 4; t++)
                    sha256_round(s, scheduled_word((const uint32_t *)row, t));
            }
        }

        for (size_t lane = 0; lane < lanes; lane++, row = schedule) {
            const uint32_t *kw = (const uint32_t *)row + 4 * lane;
            for (; kw < (const uint32_t *)(schedule + 16); kw += STEP * VEC_BLOCKS) {
                UNROLL
                for (size_t t = 0; t < STEP; t++)
                    sha256_round(s, scheduled_word(kw, t));
            }
            feed_forward(s, h, 8);
        }
        data += lanes * SHA_BLOCK_BYTES;
        blocks -= lanes;
    } while (blocks);
    if (digest)
        store_digest(digest, s, 8);
    return stack_mark_here();
}

const struct sha_ops KERNEL = {.compress = compress};
