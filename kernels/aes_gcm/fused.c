/*
 * AES-GCM on AES and carry-less multiply instructions, at any vector width. A call's whole batches
 * go through batches.h, and the rest through short.h.
 *
 * Every call with data ends by making the tag. That costs a stream a few cycles a call, and saves a
 * record a second call and a second reduction.
 */
#include "aes_gcm/batches.h"
#include "aes_gcm/short.h"

enum { MIN_CACHED_BYTES = 4096 }; /* Less does not repay filling and wiping a round_cache. */

WORKER stack_mark set_key_worker(struct fused_key *key, const uint8_t *bytes, size_t len)
{
    expand_key(&key->schedule, bytes, len);
    const struct aes_keys keys = aes_keys_of(&key->schedule);
    start_powers(&key->powers, aes_encrypt_vec((vec){0}, &keys));
    return stack_mark_here();
}

WORKER stack_mark extend_worker(struct fused_key *key, size_t exponent)
{
    extend_powers(&key->powers, exponent);
    return stack_mark_here();
}

WORKER stack_mark absorb_worker(struct fused_key *key, struct gcm_message *message,
                                const uint8_t *data, size_t len)
{
    extend_powers(&key->powers, blocks_in(len) + 1);
    const size_t whole = (len - 1) / BATCH_BYTES * BATCH_BYTES, blocks = blocks_in(len - whole);
    block carried =
        reduce_lanes(hash_batches(&key->powers, sum_so_far(key, message, (block){0}), data, whole));
    struct product sum = {0};
    add_bytes(&sum, &key->powers, data + whole, len - whole, blocks + 1);
    add_block(&sum, &key->powers, carried, blocks);
    store_ahead(message, reduce_lanes(sum), 0);
    return stack_mark_here();
}

WORKER stack_mark make_j0_worker(const struct fused_key *key, struct gcm_message *message,
                                 size_t iv_len)
{
    block hash = reduce_lanes(sum_so_far(key, message, lengths_at(message, iv_len)));
    block_store(message->j0, reverse_block(hash));
    return stack_mark_here();
}

WORKER stack_mark finish_worker(const struct fused_key *key, struct gcm_message *message)
{
    store_tag(message, sum_so_far(key, message, lengths_at(message, message->data_len)),
              tag_mask(key, message));
    return stack_mark_here();
}

INLINE void crypt_any(struct fused_key *key, struct gcm_message *message, const uint8_t *in,
                      uint8_t *out, size_t len, bool encrypting)
{
    stack_mark mark = stack_mark_here();
    if (UNLIKELY(key->powers.highest < HIGHEST_EXPONENT))
        mark = extend_worker(key, blocks_in(len) + 2);

    const size_t rest = len % BATCH_BYTES, whole = len - rest;
    if (whole > 0) {
        struct round_cache room; /* Not for scrub() to wipe: the loop does so while it waits. */
        struct round_cache *cache =
            len >= MIN_CACHED_BYTES && can_cache(message, len) ? &room : NULL;
        stack_mark used = encrypting ? encrypt_batches_worker(key, message, in, out, len, cache)
                                     : decrypt_batches_worker(key, message, in, out, len, cache);
        mark = stack_mark_deeper(mark, used);
    }
    if (rest > 0) {
        in += whole, out += whole;
        stack_mark used = encrypting ? encrypt_short_worker(key, message, in, out, rest, whole > 0)
                                     : decrypt_short_worker(key, message, in, out, rest, whole > 0);
        mark = stack_mark_deeper(mark, used);
    }
    scrub(mark);
}

OUT_OF_LINE void encrypt_any(struct fused_key *key, struct gcm_message *message, const uint8_t *in,
                             uint8_t *out, size_t len)
{
    crypt_any(key, message, in, out, len, true);
}

OUT_OF_LINE void decrypt_any(struct fused_key *key, struct gcm_message *message, const uint8_t *in,
                             uint8_t *out, size_t len)
{
    crypt_any(key, message, in, out, len, false);
}

/* Less than a batch, with its powers at hand. */
INLINE bool is_short(const struct fused_key *key, size_t len)
{
    return len <= (key->powers.highest - 2) * GCM_BLOCK_BYTES;
}

static void encrypt(void *state, struct gcm_message *message, const uint8_t *in, uint8_t *out,
                    size_t len)
{
    if (LIKELY(is_short(state, len)))
        scrub(encrypt_short_worker(state, message, in, out, len, false));
    else
        encrypt_any(state, message, in, out, len);
}

static void decrypt(void *state, struct gcm_message *message, const uint8_t *in, uint8_t *out,
                    size_t len)
{
    if (LIKELY(is_short(state, len)))
        scrub(decrypt_short_worker(state, message, in, out, len, false));
    else
        decrypt_any(state, message, in, out, len);
}

static void set_key(void *state, const uint8_t *key, size_t key_len)
{
    scrub(set_key_worker(state, key, key_len));
}

static void absorb(void *state, struct gcm_message *message, const uint8_t *data, size_t len)
{
    scrub(absorb_worker(state, message, data, len));
}

static void hash_iv(void *state, struct gcm_message *message, const uint8_t *iv, size_t len)
{
    absorb(state, message, iv, len);
    scrub(make_j0_worker(state, message, len));
}

static void finish(void *state, struct gcm_message *message)
{
    scrub(finish_worker(state, message));
}

const struct gcm_ops KERNEL = {
    .key_state_bytes = sizeof(struct fused_key),
    .set_key = set_key,
    .hash_iv = hash_iv,
    .absorb = absorb,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .finish = finish,
};
