/* SHA-256 in portable C. */
#include "sha/compress.h"
#include "sha/sha256_round.h"

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    uint32_t s[8], w[16];
    load_words(s, h, 8);
    for (; blocks; blocks--, data += SHA_BLOCK_BYTES) {
        UNROLL
        for (size_t t = 0; t < 16; t++) {
            w[t] = load_be32(data + 4 * t);
            sha256_round(s, sha256_k[t] + w[t]);
            memory_barrier(w); /* The ring stays in memory, and the registers go to the rounds. */
        }
        for (const uint32_t *k = sha256_k + 16; k < sha256_k + 64; k += 16) {
            UNROLL
            for (size_t t = 0; t < 16; t++) {
                w[t] = sha256_next_word(w[t], w[(t + 1) % 16], w[(t + 9) % 16], w[(t + 14) % 16]);
                sha256_round(s, k[t] + w[t]);
                memory_barrier(w);
            }
        }
        feed_forward(s, h, 8);
    }
    if (digest)
        store_digest(digest, s, 8);
    return stack_mark_here();
}

const struct sha_ops KERNEL = {.compress = compress};
