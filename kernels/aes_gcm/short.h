/* The fused GCM kernel on less than a batch: a short record, or the end of a long call. */
#pragma once

#include "aes_gcm/fused.h"

/* AES runs on half a batch at a time, and the CPU overlaps the halves by itself. */
enum { GROUP_WAYS = AES_WAYS / 2, GROUP_BYTES = GROUP_WAYS * VEC_BYTES };

/* As sum_so_far() with the new lengths, but moved on past `blocks` more blocks. */
INLINE struct product sum_before(const struct ghash_powers *powers,
                                 const struct gcm_message *message, size_t blocks,
                                 bool after_batches)
{
    struct product sum = {0};
    const block lengths = lengths_at(message, message->data_len);
    if (UNLIKELY(after_batches)) { /* They leave no open block, and no stale lengths. */
        add_blocks(&sum, powers, message->ahead, blocks, lengths, 1);
        return sum;
    }
    block open = open_block(message);
    size_t exponent = blocks + 2;
    if (UNLIKELY(exponent > HIGHEST_EXPONENT)) {
        struct product step = {0};
        add_block(&step, powers, open, 1);
        open = vec_first_block(reduce(step));
        exponent--;
    }
    add_blocks(&sum, powers, open, exponent, lengths, 1);
    if (UNLIKELY(message->is_ahead))
        add_blocks(&sum, powers, stale_lengths(message), blocks + 1, message->ahead, blocks);
    return sum;
}

/* The bytes that are left, and what they need. */
struct piece {
    struct aes_keys keys;
    struct counters counters;
    const struct ghash_powers *powers;
    struct product sum;
    const uint8_t *in;
    uint8_t *out;
    size_t len;
    bool encrypting;
};

INLINE vec last_round(const struct piece *piece, vec x, vec input)
{
    return vec_aes_last(x, last_key(&piece->keys) ^ input, FORWARD);
}

/* The next block's, such that the last one's is 2. */
INLINE size_t next_exponent(const struct piece *piece)
{
    return blocks_in(piece->len) + 1;
}

/* Moves on by a whole vector, and returns its ciphertext. */
INLINE vec crypt_vector(struct piece *piece, vec x)
{
    vec input = vec_load(piece->in), output = last_round(piece, x, input);
    vec_store(piece->out, output);
    piece->len -= VEC_BYTES, piece->in += VEC_BYTES, piece->out += VEC_BYTES;
    return piece->encrypting ? output : input;
}

INLINE void crypt_group(struct piece *piece)
{
    vec x[GROUP_WAYS];
    take_counters(x, GROUP_WAYS, &piece->counters);
    aes_all_but_last(x, GROUP_WAYS, &piece->keys, FORWARD);
    UNROLL
    for (size_t i = 0; i < GROUP_WAYS; i += 2) {
        const size_t exponent = next_exponent(piece);
        const vec first = crypt_vector(piece, x[i]), second = crypt_vector(piece, x[i + 1]);
        add_pair(&piece->sum, piece->powers, first, second, exponent);
    }
}

/*
 * The last 1 to `ways` vectors: a few spare ways cost less than a loop would. One more way makes
 * the tag's mask, which is returned.
 */
INLINE vec crypt_end(struct piece *piece, size_t ways, struct gcm_message *message)
{
    vec x[GROUP_WAYS + 1];
    take_counters(x, ways, &piece->counters);
    x[ways] = vec_broadcast(block_load(message->j0)) ^ first_key(&piece->keys);
    aes_all_but_last(x, ways + 1, &piece->keys, FORWARD);
    vec next = x[0];
    UNROLL
    for (size_t i = 1; i < ways; i++) {
        if (piece->len > VEC_BYTES) {
            const size_t exponent = next_exponent(piece);
            add_vector(&piece->sum, piece->powers, crypt_vector(piece, next), exponent);
            next = x[i];
        }
    }
    const size_t len = piece->len;
    vec input = vec_load_partial(piece->in, len), output = last_round(piece, next, input);
    vec_store_partial(piece->out, output, len);
    vec ciphertext = piece->encrypting ? vec_keep_bytes(output, len) : input;
    add_vector(&piece->sum, piece->powers, ciphertext, next_exponent(piece));
    if (len % GCM_BLOCK_BYTES != 0)
        block_store(message->keystream, vec_block_at(output ^ input, len / GCM_BLOCK_BYTES));
    return last_round(piece, x[ways], (vec){0});
}

/* The last `len` bytes of a call. Needs the powers of H up to blocks_in(len) + 2, or all. */
INLINE void crypt_short(const struct fused_key *key, struct gcm_message *message, const uint8_t *in,
                        uint8_t *out, size_t len, bool after_batches, bool encrypting)
{
    struct piece piece = {
        .powers = &key->powers,
        .sum = sum_before(&key->powers, message, blocks_in(len), after_batches),
        .in = in,
        .out = out,
        .len = len,
        .encrypting = encrypting,
    };
    memory_barrier(key); /* Keys loaded any sooner would crowd out the sum. */
    piece.keys = aes_keys_of(&key->schedule);
    piece.counters = first_counters(message, len, &piece.keys);

    if (UNLIKELY(len > GROUP_BYTES))
        crypt_group(&piece);
    vec mask = LIKELY(piece.len <= VEC_BYTES) ? crypt_end(&piece, 1, message)
                                              : crypt_end(&piece, GROUP_WAYS, message);
    store_tag(message, piece.sum, mask);
}

WORKER stack_mark encrypt_short_worker(const struct fused_key *key, struct gcm_message *message,
                                       const uint8_t *in, uint8_t *out, size_t len,
                                       bool after_batches)
{
    crypt_short(key, message, in, out, len, after_batches, true);
    return stack_mark_here();
}

WORKER stack_mark decrypt_short_worker(const struct fused_key *key, struct gcm_message *message,
                                       const uint8_t *in, uint8_t *out, size_t len,
                                       bool after_batches)
{
    crypt_short(key, message, in, out, len, after_batches, false);
    return stack_mark_here();
}
