#include "block/aria/aria.h"
#include "block/sbox/kernel_list.h"

EACH_KERNEL(DECLARE_KERNEL, aria)

static const struct kernel kernels[] = {EACH_KERNEL(KERNEL_ROW, aria)};

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    return block_checksum(ops, 16, LONG_RUN, scratch) == 0x5d466e03a65bcd7c &&
           block_checksum(ops, 24, SHORT_RUN, scratch) == 0xbfa7ca89b3789fca &&
           block_checksum(ops, 32, SHORT_RUN, scratch) == 0xf0f25fe72c188fed;
}

const struct kernel_family aria_family = {"aria", kernels, COUNT_OF(kernels), gives_known_answers};
