/* AES (FIPS 197), with keys of 16, 24 or 32 bytes. */
#pragma once

#include "block/block.h"

enum { AES_BLOCK_BYTES = 16, AES_MAX_ROUNDS = 14 };

extern const struct kernel_family aes_family;
