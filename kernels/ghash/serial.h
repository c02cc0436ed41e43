/* GHASH a block at a time in general registers, which needs no powers of h. */
#pragma once

#include "ghash/ghash.h"

/* As absorb in struct ghash_ops. The multiplier is h * x: see field.h. */
void ghash_serial_absorb(const uint8_t multiplier[16], uint8_t hash[16], const uint8_t *data,
                         size_t blocks, enum block_order order);
