#include "base/kernel.h"

struct kernel_pick kernel_pick(const struct kernel_family *family, cpu_features features,
                               struct scratch *scratch)
{
    struct kernel_pick pick = {.family = family};
    for (size_t i = 0; i < family->count && !pick.kernel; i++) {
        const struct kernel *kernel = &family->kernels[i];
        if (!kernel_runs_on(kernel, features))
            continue;
        if (family->gives_known_answers(kernel->ops, scratch))
            pick.kernel = kernel;
        else
            pick.failed |= UINT32_C(1) << i;
    }
    return pick;
}

void known_input(uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++)
        bytes[i] = (uint8_t)(i % 251);
}

uint64_t known_checksum(const uint8_t *bytes, size_t len)
{
    uint64_t sum = 0xcbf29ce484222325;
    for (size_t i = 0; i < len; i++)
        sum = (sum ^ bytes[i]) * 0x100000001b3;
    return sum;
}
