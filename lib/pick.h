/* The library's kernels, each picked the first time that a call needs it. */
#pragma once

#include <stdatomic.h>

#include "base/kernel.h"

struct pick {
    _Atomic(const struct kernel *) kernel;
    const struct kernel_family *family;
};

#pragma GCC visibility push(hidden)

extern struct pick shorthash_pick, shorthash_batch_pick, sha256_batch_pick, trivium_pick,
    trivium_stream_pick;

__attribute__((cold)) const struct kernel *pick_now(struct pick *pick);

#pragma GCC visibility pop

/* NULL if no kernel gives the known answers. */
INLINE const void *picked_ops(struct pick *pick)
{
    /* Relaxed will do: what the pointer leads to is constant. */
    const struct kernel *kernel = atomic_load_explicit(&pick->kernel, memory_order_relaxed);
    return (LIKELY(kernel) ? kernel : pick_now(pick))->ops;
}
