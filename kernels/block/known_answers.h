/* The self-test of any block cipher. */
#pragma once

#include "block/block.h"

/*
 * Takes known_input() as the key, the IV and `blocks` blocks of data through every operation, and
 * returns a checksum of the result. `blocks` is at least 3, and should reach the kernel's widest
 * loop and leave a ragged tail. Returns 0 for a kernel that exceeds the limits in block.h, or whose
 * own XTS, OCB or CCM differs from the fallback.
 */
uint64_t block_checksum(const struct block_ops *ops, size_t key_len, size_t blocks,
                        struct scratch *scratch);
