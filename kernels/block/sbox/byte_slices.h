/* Slices for the S-boxes that work on bytes: one vec, with a byte from each block. See slices.h. */
#pragma once

#include "vec/words32.h"

enum { PLANES = 1 };

/* A slice's work is short, so the slices' loops are unrolled and their indices become constants. */
#define EACH_SLICE UNROLL

typedef struct {
    vec plane[PLANES];
} slice;

/* The byte four times over, since broadcasting a word from memory needs no shuffle. */
typedef uint32_t key_byte;

INLINE void spread_key_bytes(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES])
{
    const vec all = vec_broadcast(block_load(bytes));
    UNROLL
    for (size_t first = 0; first < LANE_BYTES; first += VEC_WORDS32) {
        vec32 from = {0};
        UNROLL
        for (size_t i = 0; i < VEC_WORDS32; i++)
            from[i] = (uint32_t)(first + i) * 0x01010101;
        vec_store(spread + first, vec_shuffle8(all, (vec)from));
    }
}

INLINE slice slice_of_key(const key_byte *key)
{
    return (slice){{(vec)vec32_splat(*key)}};
}

INLINE slice slice_add_constant(slice x, uint8_t constant)
{
    return (slice){{x.plane[0] ^ in_every_byte(constant)}};
}

INLINE slice slice_map(slice x, const struct byte_map *map)
{
    return (slice){{map_bytes(x.plane[0], map)}};
}

INLINE slice slice_shift_in(slice x, slice next)
{
    const vec8 bytes = (vec8)x.plane[0];
    return (slice){{(vec)(bytes + bytes) ^ (next.plane[0] >> 7 & in_every_byte(1))}};
}

INLINE void substitute(slice *out, const slice *in, const key_byte *key, const struct sbox *box,
                       struct places places, bool half_full)
{
    (void)half_full;
    UNROLL
    for (size_t n = 0; n < places.count; n++) {
        const size_t i = places.first + n * places.step;
        out[i].plane[0] = sbox(in[i].plane[0] ^ slice_of_key(&key[i]).plane[0], box);
    }
}
