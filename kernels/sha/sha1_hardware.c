/* SHA-1 on the CPU's own instructions. */
#include "sha/compress.h"
#include "sha/constants.h"
#include "vec/sha_instructions.h"

/* Adds the block at data[m] + offset to s[m]. `streams` is known at compile time. */
INLINE void add_blocks(struct sha1_state *s, const uint8_t *const *data, size_t offset,
                       size_t streams)
{
    struct sha1_state start[MAX_HMAC_CHAINS];
    sha_quad rings[MAX_HMAC_CHAINS][4];
    UNROLL
    for (size_t m = 0; m < streams; m++)
        start[m] = s[m];
    UNROLL
    for (size_t i = 0; i < 20; i++) {
        UNROLL
        for (size_t m = 0; m < streams; m++) {
            sha_quad *w = rings[m];
            w[i % 4] =
                i < 4 ? sha1_quad_load(data[m] + offset + i * LANE_BYTES)
                      : sha1_quad_next(w[i % 4], w[(i + 1) % 4], w[(i + 2) % 4], w[(i + 3) % 4]);
            s[m] = sha1_four_rounds(s[m], w[i % 4], 4 * i, sha1_k[i / 5]);
        }
    }
    UNROLL
    for (size_t m = 0; m < streams; m++)
        s[m] = sha1_state_add(s[m], start[m]);
}

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    struct sha1_state s = sha1_state_load(h);
    for (; blocks; blocks--, data += SHA_BLOCK_BYTES)
        add_blocks(&s, &data, 0, 1);
    if (digest)
        sha1_state_store_digest(digest, s);
    sha1_state_store(h, s);
    return stack_mark_here();
}

enum { DIGEST_BYTES = SHA1_BYTES };
typedef struct sha1_state hash_state;
#define state_load sha1_state_load
#define state_store_digest sha1_state_store_digest
#include "sha/iterate.h"

const struct sha_ops KERNEL = {compress, iterate};
