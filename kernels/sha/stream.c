#include "sha/sha.h"

#include "base/secret.h"
#include "sha/constants.h"
#include "sha/padding.h"
#include "vec/registers.h"

INLINE void start(struct sha *sha, const struct sha_ops *ops, const uint32_t initial[8],
                  uint32_t digest_len)
{
    memcpy(sha->h, initial, sizeof sha->h);
    sha->digest_len = digest_len;
    memset(sha_input_of(sha)->buffer, 0, SHA_BLOCK_BYTES);
    sha_set_bytes_in(sha_input_of(sha), 0);
    sha->ops = ops;
}

void sha1_init(struct sha *sha, const struct sha_ops *ops)
{
    start(sha, ops, sha1_initial, SHA1_BYTES);
}

void sha224_init(struct sha *sha, const struct sha_ops *ops)
{
    start(sha, ops, sha224_initial, SHA224_BYTES);
}

void sha256_init(struct sha *sha, const struct sha_ops *ops)
{
    start(sha, ops, sha256_initial, SHA256_BYTES);
}

/* Copies len > 0 bytes, in the 16-byte pieces that will be read back wherever it can. */
INLINE void append(uint8_t buffer[SHA_BLOCK_BYTES], size_t used, const uint8_t *data, size_t len)
{
    uint8_t *to = buffer + used;
    size_t at = min_size(len, -used % LANE_BYTES);
    if (at)
        block_store_partial(to, block_load_partial(data, at), at);
    for (; at + LANE_BYTES <= len; at += LANE_BYTES) {
        block_store(to + at, block_load(data + at));
        memory_barrier(to); /* Or the loop becomes a call to memcpy(). */
    }
    if (at < len)
        block_store(to + at, block_load_partial(data + at, len - at));
}

/* Completes the buffer's block if there is one, and leaves the last len % 64 bytes there. */
OUT_OF_LINE void update_in_parts(struct sha *sha, size_t used, const uint8_t *data, size_t len)
{
    uint8_t *buffer = sha_input_of(sha)->buffer;
    while (len) {
        size_t taken;
        if (used == 0 && len >= SHA_BLOCK_BYTES) {
            taken = len - len % SHA_BLOCK_BYTES;
            sha->ops->compress(sha->h, data, len / SHA_BLOCK_BYTES, NULL);
        } else {
            taken = min_size(len, SHA_BLOCK_BYTES - used);
            append(buffer, used, data, taken);
            clear_registers();
            if (used + taken == SHA_BLOCK_BYTES)
                sha->ops->compress(sha->h, buffer, 1, NULL);
        }
        used = 0;
        data += taken;
        len -= taken;
    }
}

void sha_update(struct sha *sha, const uint8_t *data, size_t len)
{
    struct sha_input *input = sha_input_of(sha);
    const uint64_t before = sha_bytes_in(input);
    const size_t used = before % SHA_BLOCK_BYTES;
    sha_set_bytes_in(input, before + len);
    if (used == 0 && len % SHA_BLOCK_BYTES == 0 && len)
        sha->ops->compress(sha->h, data, len / SHA_BLOCK_BYTES, NULL);
    else
        update_in_parts(sha, used, data, len);
}

void sha_final(struct sha *sha, uint8_t *digest)
{
    enum { LAST = SHA_BLOCK_BYTES - LANE_BYTES };
    uint8_t *buffer = sha_input_of(sha)->buffer;
    const uint64_t bytes = sha_bytes_in(sha_input_of(sha));
    size_t used = bytes % SHA_BLOCK_BYTES, part = used % LANE_BYTES;
    block piece = block_load(buffer + used - part) & block_load(leading_ones(part));
    piece |= sha_end_mark(part);
    for (size_t at = used - part; at < LAST; at += LANE_BYTES, piece = (block){0})
        block_store(buffer + at, piece);
    if (sha_padded_len(used) > SHA_BLOCK_BYTES) {
        block_store(buffer + LAST, piece);
        sha->ops->compress(sha->h, buffer, 1, NULL);
        memset(buffer, 0, LAST);
        piece = (block){0};
    }
    block_store(buffer + LAST, piece | block_from_be64(0, 8 * bytes));

    bool truncated = sha->digest_len == SHA224_BYTES;
    sha->ops->compress(sha->h, buffer, 1, truncated ? buffer : digest);
    if (truncated) {
        block_store(digest, block_load(buffer));
        block_store_partial(digest + LANE_BYTES, block_load(buffer + LANE_BYTES),
                            SHA224_BYTES - LANE_BYTES);
        clear_registers();
    }
    wipe(buffer, SHA_BLOCK_BYTES);
}
