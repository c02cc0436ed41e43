/* SHA-1 in portable C. */
#include "sha/compress.h"
#include "sha/sha1_round.h"

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    uint32_t s[5], w[16];
    load_words(s, h, 5);
    for (; blocks; blocks--, data += SHA_BLOCK_BYTES) {
        UNROLL
        for (size_t t = 0; t < 80; t++) {
            if (t < 16) {
                w[t] = load_be32(data + 4 * t);
            } else {
                uint32_t x = w[t % 16] ^ w[(t - 14) % 16] ^ w[(t - 8) % 16] ^ w[(t - 3) % 16];
                w[t % 16] = rotate_left32(x, 1);
            }
            sha1_round(s, t, sha1_k[t / 20] + w[t % 16]);
            memory_barrier(w); /* The ring stays in memory, and the registers go to the rounds. */
        }
        feed_forward(s, h, 5);
    }
    if (digest)
        store_digest(digest, s, 5);
    return stack_mark_here();
}

const struct sha_ops KERNEL = {.compress = compress};
