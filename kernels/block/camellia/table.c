#include "block/camellia/camellia.h"
#include "block/sbox/kernel_list.h"

EACH_KERNEL(DECLARE_KERNEL, camellia)

static const struct kernel kernels[] = {EACH_KERNEL(KERNEL_ROW, camellia)};

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    return block_checksum(ops, 16, LONG_RUN, scratch) == 0x32e5100aa576168d &&
           block_checksum(ops, 24, SHORT_RUN, scratch) == 0xf9e58df75a39085e &&
           block_checksum(ops, 32, SHORT_RUN, scratch) == 0x0047188d746ee8ff;
}

const struct kernel_family camellia_family = {"camellia", kernels, COUNT_OF(kernels),
                                              gives_known_answers};
