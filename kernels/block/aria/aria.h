/* ARIA (RFC 5794), with keys of 16, 24 or 32 bytes. */
#pragma once

#include "block/block.h"

extern const struct kernel_family aria_family;
