/* The key schedule and lone blocks, for the bitsliced kernels that have no byte shuffle. */
#pragma once

#include "base/secret.h"
#include "block/aes/schedule.h"

/* The sizes of call, and of what whole batches leave over, that are quicker here than sliced. */
enum { LONE_CALL_BLOCKS = 2, LONE_TAIL_BLOCKS = 0 };

/* These are workers: the caller scrubs. */
stack_mark lone_set_key(struct aes_schedule *schedule, const uint8_t *key, size_t key_len);

/* One or two blocks of CTR from block `skip` of the keystream, or of ECB if there is no counter. */
stack_mark lone_encrypt(const struct aes_schedule *schedule, const uint8_t *counter, size_t skip,
                        const uint8_t *in, uint8_t *out, size_t blocks);

stack_mark lone_chain(const struct aes_schedule *schedule, enum chain chain, uint8_t *iv,
                      const uint8_t *in, uint8_t *out, size_t count);

INLINE block plain_round_key(const struct aes_schedule *schedule, size_t round)
{
    return schedule->round_keys[round];
}
