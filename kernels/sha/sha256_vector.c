/*
 * SHA-256 with the rounds in general registers and the message schedule beside them in vectors.
 * Each lane schedules one block, so the first of VEC_BLOCKS blocks pays for them all.
 */
#include "sha/compress.h"
#include "sha/schedule.h"
#include "sha/sha256_round.h"

/*
 * The four words that follow these sixteen. The second pair depends on the first, and is also
 * left in the low words of *last_pair, where the next call needs it.
 */
INLINE vec32 next_words(vec32 w0, vec32 w4, vec32 w8, vec32 w12, vec32 *last_pair)
{
    vec32 w1 = vec32_window(w0, w4, 1), w9 = vec32_window(w8, w12, 1);
    vec32 partial = barrier32(w0 + sha256_sigma0(w1) + w9);
    vec32 first_pair = partial + sha256_sigma1(*last_pair);
    *last_pair = (vec32)vec_shuffle32(partial, 2, 3, 2, 3) + sha256_sigma1(first_pair);
    return (vec32)vec_zip_low64((vec)first_pair, (vec)*last_pair);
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
        vec32 last_pair = (vec32)vec_shuffle32(w[3], 2, 3, 2, 3);

        vec32 *row = schedule;
        for (const uint32_t *k = sha256_k + 16; k < sha256_k + 64; k += 16, row += 4) {
            UNROLL
            for (size_t i = 0; i < 4; i++) {
                w[i] = next_words(w[i], w[(i + 1) % 4], w[(i + 2) % 4], w[(i + 3) % 4], &last_pair);
                row[4 + i] = plus_constants(w[i], k + 4 * i);
                memory_barrier(row);
                UNROLL
                for (size_t t = 4 * i; t < 4 * i + 4; t++)
                    sha256_round(s, scheduled_word((const uint32_t *)row, t));
            }
        }

        for (size_t lane = 0; lane < lanes; lane++, row = schedule) {
            const uint32_t *kw = (const uint32_t *)row + 4 * lane;
            for (; kw < (const uint32_t *)(schedule + 16); kw += 4 * VEC_WORDS32) {
                UNROLL
                for (size_t t = 0; t < 16; t++)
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
