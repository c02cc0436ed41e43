/* The lone part of a kernel. A cipher includes this, and defines expand_key() and encrypt_block().
 */
#pragma once

#include "base/secret_memory.h"
#include "block/chain.h"
#include "block/counter.h"
#include "block/sbox/parts.h"
#include "block/sbox/sbox.h"

/* The schedule starts as zeros. */
INLINE void expand_key(struct schedule *schedule, const uint8_t *key, size_t key_len,
                       enum direction direction);

WORKER stack_mark set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    struct schedule *schedule = state;
    wipe_small(schedule, sizeof *schedule);
    expand_key(schedule, key, key_len, direction);
    return stack_mark_here();
}

WORKER stack_mark chain(const void *schedule, enum chain kind, uint8_t *iv, const uint8_t *in,
                        uint8_t *out, size_t count)
{
    run_chain(schedule, LANE_BYTES, kind, iv, in, out, count);
    return stack_mark_here();
}

WORKER stack_mark run(const void *schedule, const struct job *job, size_t first, size_t end)
{
    const enum work work = job->work;
    for (size_t i = first; i < end; i++) {
        const block in = block_load(job->in + i * LANE_BYTES);
        block x = in, added = {0};
        if (work == WORK_CTR) {
            x = counter_after(job->counter, i);
            added = in;
        } else if (work != WORK_ECB) {
            const block previous = block_load(job->iv);
            block_store(job->iv, in);
            x = work == WORK_CBC ? in : previous;
            added = work == WORK_CBC ? previous : in;
        }
        block_store(job->out + i * LANE_BYTES, encrypt_block(schedule, x) ^ added);
    }
    return stack_mark_here();
}

const struct part KERNEL = {set_key, chain, run};
