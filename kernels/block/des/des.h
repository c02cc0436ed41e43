/* Triple-DES (SP 800-67), with keys of 16 or 24 bytes. */
#pragma once

#include "block/block.h"

extern const struct kernel_family des_family;
