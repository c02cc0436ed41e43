/*
 * SHA-1 with the rounds in general registers and the message schedule beside them in vectors.
 * Each lane schedules one block, so the first of VEC_BLOCKS blocks pays for them all.
 */
#include "sha/compress.h"
#include "sha/schedule.h"
#include "sha/sha1_round.h"

/* Row i, from those before it. */
INLINE vec32 next_words(const vec32 *w, size_t i)
{
    if (i < 8) {
        /* The last word needs the first, so that term is left out and mended afterwards. */
        vec32 x = xor3_32(w[i - 4], vec32_window(w[i - 4], w[i - 3], 2), w[i - 2]) ^
                  vec32_window(w[i - 1], (vec32){0}, 1);
        vec32 first = vec32_window((vec32){0}, x, 1);
        return rotate_left32(x, 1) ^ rotate_left32(first, 2);
    }
    /* The recurrence applied to itself: W[t] = (W[t-6] ^ W[t-16] ^ W[t-28] ^ W[t-32]) <<< 2. */
    vec32 x = xor3_32(w[i - 8], w[i - 7], w[i - 4]) ^ vec32_window(w[i - 2], w[i - 1], 2);
    return rotate_left32(x, 2);
}

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    vec32 schedule[20];
    uint32_t s[5];
    load_words(s, h, 5);
    do {
        size_t lanes = min_size(blocks, VEC_BLOCKS);
        vec32 w[20];
        load_message_words(w, data, lanes);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            schedule[i] = w[i] + sha1_k[0];
        memory_barrier(schedule);

        UNROLL
        for (size_t i = 4; i < 24; i++) {
            if (i < 20) {
                w[i] = next_words(w, i);
                schedule[i] = w[i] + sha1_k[i / 5];
                memory_barrier(schedule);
            }
            UNROLL
            for (size_t t = 4 * (i - 4); t < 4 * (i - 3); t++)
                sha1_round(s, t, scheduled_word((const uint32_t *)schedule, t));
        }
        feed_forward(s, h, 5);

        for (size_t lane = 1; lane < lanes; lane++) {
            UNROLL
            for (size_t t = 0; t < 80; t++)
                sha1_round(s, t, scheduled_word((const uint32_t *)schedule + 4 * lane, t));
            feed_forward(s, h, 5);
        }
        data += lanes * SHA_BLOCK_BYTES;
        blocks -= lanes;
    } while (blocks);
    if (digest)
        store_digest(digest, s, 5);
    return stack_mark_here();
}

const struct sha_ops KERNEL = {.compress = compress};
