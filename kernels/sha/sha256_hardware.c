/* SHA-256 on the CPU's own instructions. */
#include "sha/sha256_hardware.h"
#include "sha/compress.h"

WORKER stack_mark compress_worker(uint32_t h[8], const uint8_t *data, size_t blocks,
                                  uint8_t *digest)
{
    struct sha256_state s = sha256_state_load(h);
    for (; blocks; blocks--, data += SHA_BLOCK_BYTES)
        sha256_hardware_block(&s, &data, 0, 1);
    if (digest)
        sha256_state_store_digest(digest, s);
    sha256_state_store(h, s);
    return stack_mark_here();
}

enum { DIGEST_BYTES = SHA256_BYTES };
typedef struct sha256_state hash_state;
#define state_load sha256_state_load
#define state_store_digest sha256_state_store_digest
#define add_blocks sha256_hardware_block
#include "sha/iterate.h"

const struct sha_ops KERNEL = {compress, iterate};
