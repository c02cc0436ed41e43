/*
 * The body of a batch kernel. The template that includes it has defined LANES and a struct group
 * of that many states, and goes on to define the three functions declared here.
 */
#pragma once

#include "sha/padding.h"
#include "sha/sha256_batch.h"
#include "vec/vec.h"

INLINE void group_start(struct group *group);

/* Adds the block at data[m] + offset to state m. */
INLINE void group_compress(struct group *group, const uint8_t *const data[LANES], size_t offset);

/* Writes the first n digests. */
INLINE void group_finish(const struct group *group, uint8_t *out, size_t n);

WORKER stack_mark hash_worker(const uint8_t *in, size_t len, size_t n, uint8_t *out)
{
    size_t tail_len = len % SHA_BLOCK_BYTES, body_len = len - tail_len;
    size_t padded_len = sha_padded_len(len);

    /* The pieces that hold no input are the same for every message. */
    _Alignas(CACHE_LINE) uint8_t padded[LANES][2 * SHA_BLOCK_BYTES];
    const uint8_t *tails[LANES];
    for (size_t m = 0; m < LANES; m++)
        tails[m] = padded[m];
    for (size_t at = round_up(tail_len, LANE_BYTES); at < padded_len; at += LANE_BYTES) {
        block piece = sha_padded_piece(in + body_len, len, at);
        for (size_t m = 0; m < LANES; m++)
            block_store(padded[m] + at, piece);
    }

    for (size_t first = 0; first < n; first += LANES) {
        const uint8_t *bodies[LANES];
        for (size_t m = 0; m < LANES; m++)
            bodies[m] = in + min_size(first + m, n - 1) * len;

        struct group group;
        group_start(&group);
        for (size_t done = 0; done < body_len + padded_len; done += SHA_BLOCK_BYTES) {
            if (done == body_len)
                for (size_t at = 0; at < tail_len; at += LANE_BYTES)
                    for (size_t m = 0; m < LANES; m++)
                        block_store(padded[m] + at,
                                    sha_padded_piece(bodies[m] + body_len, len, at));
            bool in_body = done < body_len;
            group_compress(&group, in_body ? bodies : tails, in_body ? done : done - body_len);
        }
        group_finish(&group, out + first * SHA256_BYTES, min_size(LANES, n - first));
    }
    return stack_mark_here();
}

static void hash(const uint8_t *in, size_t len, size_t n, uint8_t *out)
{
    scrub(hash_worker(in, len, n, out));
}

const struct sha256_lanes KERNEL = {LANES, hash};
