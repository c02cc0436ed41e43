/* SHA-1 on the CPU's own instructions. */
#include "sha/compress.h"
#include "sha/constants.h"
#include "vec/sha_instructions.h"

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    struct sha1_state s = sha1_state_load(h);
    for (; blocks; blocks--, data += SHA_BLOCK_BYTES) {
        struct sha1_state start = s;
        sha_quad w[4];
        UNROLL
        for (size_t i = 0; i < 20; i++) {
            w[i % 4] =
                i < 4 ? sha1_quad_load(data + i * LANE_BYTES)
                      : sha1_quad_next(w[i % 4], w[(i + 1) % 4], w[(i + 2) % 4], w[(i + 3) % 4]);
            s = sha1_four_rounds(s, w[i % 4], 4 * i, sha1_k[i / 5]);
        }
        s = sha1_state_add(s, start);
    }
    if (digest)
        sha1_state_store_digest(digest, s);
    sha1_state_store(h, s);
    return stack_mark_here();
}
