/* One flaw each, of the kinds that the checks exist to find. */
#include <stdlib.h>

#include "workloads.h"

void planted_load(const struct kernel *kernel)
{
    (void)kernel;
    draw_key(buffers.key, 1);
    WATCHED(buffers.out[0] = buffers.in[buffers.key[0]]);
}

OUT_OF_LINE void branch_on(uint8_t secret)
{
    if (secret & 1)
        memory_barrier(NULL);
}

void planted_branch(const struct kernel *kernel)
{
    (void)kernel;
    draw_key(buffers.key, 1);
    WATCHED(branch_on(buffers.key[0]));
}

void planted_multiply(const struct kernel *kernel)
{
    (void)kernel;
    draw_key(buffers.key, LANE_BYTES);
    WATCHED(store_le64(buffers.out, load_le64(buffers.key) * load_le64(buffers.key + 8)));
}

/* Each copy is altered, as a round key would be, and made a byte at a time, to leave no other. */
OUT_OF_LINE void copy_key(volatile uint8_t *to)
{
    for (size_t i = 0; i < LANE_BYTES; i++)
        to[i] = buffers.key[i] ^ (uint8_t)(0x5a + i);
}

OUT_OF_LINE void leave_on_stack(void)
{
    volatile uint8_t copy[LANE_BYTES];
    copy_key(copy);
}

void planted_on_stack(const struct kernel *kernel)
{
    (void)kernel;
    draw_key(buffers.key, LANE_BYTES);
    WATCHED(leave_on_stack());
}

void planted_on_heap(const struct kernel *kernel)
{
    (void)kernel;
    draw_key(buffers.key, LANE_BYTES);
    uint8_t *context = malloc(4 * LANE_BYTES);
    REQUIRE(context);
    WATCHED(copy_key(context + 2 * LANE_BYTES));
    WATCHED(free(context));
    all_contexts_freed();
}

OUT_OF_LINE block return_in_register(void)
{
    return block_load(buffers.key) ^ block_from_le64(0x0123456789abcdef, 0xfedcba9876543210);
}

void planted_in_register(const struct kernel *kernel)
{
    (void)kernel;
    block (*volatile call)(void) = return_in_register;
    draw_key(buffers.key, LANE_BYTES);
    WATCHED(call());
}
