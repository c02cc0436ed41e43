#include "block/sbox/kernel_list.h"
#include "block/sm4/sm4.h"

EACH_KERNEL(DECLARE_KERNEL, sm4)

static const struct kernel kernels[] = {EACH_KERNEL(KERNEL_ROW, sm4)};

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    return block_checksum(ops, 16, LONG_RUN, scratch) == 0x13d9f87c2abd2f2c;
}

const struct kernel_family sm4_family = {"sm4", kernels, COUNT_OF(kernels), gives_known_answers};
