/* The fused GCM kernel's key, and how it reads and writes a message's state. */
#pragma once

#include "block/aes/hardware.h"
#include "ghash/clmul.h"
#include "modes/gcm_kernel.h"

enum { BATCH_BYTES = GHASH_BATCH_BYTES };
_Static_assert(BATCH_BYTES == AES_WAYS * VEC_BYTES, "both halves keep the same pace");

struct fused_key {
    struct aes_schedule schedule;
    struct ghash_powers powers;
};

INLINE size_t blocks_in(size_t len)
{
    return (len + GCM_BLOCK_BYTES - 1) / GCM_BLOCK_BYTES;
}

/* How far from j0 the counter is for the last `len` bytes of a call. */
INLINE uint32_t counters_used(const struct gcm_message *message, size_t len)
{
    return (uint32_t)((message->data_len - len) / GCM_BLOCK_BYTES + 1);
}

INLINE struct counters first_counters(const struct gcm_message *message, size_t len,
                                      const struct aes_keys *keys)
{
    return counters_from(block_load(message->j0), counters_used(message, len), first_key(keys));
}

/* These three blocks, like `ahead`, have their bytes reversed. */
INLINE block open_block(const struct gcm_message *message)
{
    return reverse_block(block_load(message->hash));
}

INLINE block lengths_at(const struct gcm_message *message, uint64_t data_len)
{
    /* The barrier keeps two fresh stores from being read back as one, which would stall. */
    return (block){8 * value_barrier(data_len), 8 * message->aad_len};
}

/* The lengths that `ahead` includes. Adding them again takes them out. */
INLINE block stale_lengths(const struct gcm_message *message)
{
    return message->tagged_len > 0 ? lengths_at(message, message->tagged_len) : (block){0};
}

/* What GHASH would give if the message ended here, with `lengths` as its last block. */
INLINE struct product sum_so_far(const struct fused_key *key, const struct gcm_message *message,
                                 block lengths)
{
    struct product sum = {.high = vec_from_block(message->ahead)};
    add_blocks(&sum, &key->powers, open_block(message), 2, stale_lengths(message) ^ lengths, 1);
    return sum;
}

/* `ahead` has taken in the open block, and the lengths for tagged_len unless that is 0. */
INLINE void store_ahead(struct gcm_message *message, block ahead, uint64_t tagged_len)
{
    block_store(message->hash, (block){0});
    message->ahead = ahead;
    message->tagged_len = tagged_len;
    message->is_ahead = true;
}

INLINE vec tag_mask(const struct fused_key *key, const struct gcm_message *message)
{
    const struct aes_keys keys = aes_keys_of(&key->schedule);
    return aes_encrypt_vec(vec_broadcast(block_load(message->j0)), &keys);
}

/* `sum` has all of the message so far, and its lengths. */
INLINE void store_tag(struct gcm_message *message, struct product sum, vec mask)
{
    block hash = reduce_lanes(sum);
    store_ahead(message, hash, message->data_len);
    block_store(message->tag, reverse_block(hash) ^ vec_first_block(mask));
    message->has_tag = true;
}
