/* SM4 (GB/T 32907), with keys of 16 bytes. */
#pragma once

#include "block/block.h"

extern const struct kernel_family sm4_family;
