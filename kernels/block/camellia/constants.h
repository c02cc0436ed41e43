/* What Camellia's lone and sliced parts agree on. A half is a big-endian number. */
#pragma once

#include <stdint.h>

/* The rounds between two layers of FL. */
enum { GROUP_ROUNDS = 6 };

/* With the linear S-boxes of sbox.h in F, the true F(x) is F(x ^ SBOX_OFFSETS) ^ F_CONSTANT. */
static const uint64_t SBOX_OFFSETS = 0xc5c5c5e2c5c5e2c5, F_CONSTANT = 0x000000008537dc85;
