/* Slices for the S-boxes that work on bytes: one vec, with a byte from each block. See slices.h. */
#pragma once

#include "vec/words32.h"

/* A slice's work is short, so loops are unrolled, and the indices of slices become constants. */
enum { PLANES = 1, ROUNDS_UNROLLED = 2 };
#define EACH_SLICE UNROLL

typedef struct {
    vec plane[PLANES];
} slice;

/* The byte four times over, since broadcasting a word from memory needs no shuffle. */
typedef uint32_t key_byte;

INLINE void spread_key_bytes(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES],
                             const struct byte_map *basis)
{
    const vec plain = vec_broadcast(block_load(bytes)),
              all = basis ? map_bytes(plain, basis) : plain;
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

/* The scatterings are a group of order four, so the inverse of one is its cube. */
INLINE slice slice_reorder(slice x, uint8_t from, uint8_t to)
{
    if (from != to)
        x.plane[0] = gather(x.plane[0], (uint8_t)(from * to * to * to), byte_numbers());
    return x;
}

/*
 * An S-box is one long chain, and a CPU's scheduler sees only a few of them at once. So they go
 * through a pipeline, in which each step runs LAG S-boxes behind the one before it.
 */
INLINE void substitute(slice *out, const slice *in, const key_byte *key,
                       const struct sbox_layer *layer, size_t flip, bool half_full)
{
    enum { LAG = sizeof(inverses) == sizeof(vec) ? 3 : 2 }; /* As many as the registers hold. */
    (void)half_full;
    const size_t count = layer->boxes * layer->each;
    vec begun[LANE_BYTES];
    inverses inverted[LANE_BYTES];
    UNROLL
    for (size_t time = 0; time < count + 2 * LAG; time++) {
        UNROLL
        for (size_t step = 0; step < 3; step++) {
            const size_t n = time - step * LAG;
            if (n >= count)
                continue;
            const struct places *at = &layer->places[n / layer->each];
            const struct sbox *box = at->box;
            const size_t i = (at->first + n % layer->each * at->step) ^ flip;
            if (step == 0) {
                begun[n] =
                    vec_pin(sbox_begin(in[i].plane[0] ^ slice_of_key(&key[i]).plane[0], box));
            } else if (step == 1) {
                inverted[n] = pin_inverses(sbox_invert(begun[n], box));
            } else {
                const slice x = {{sbox_end(inverted[n], box)}};
                out[i].plane[0] = vec_pin(slice_reorder(x, scattering(box), layer->order).plane[0]);
            }
        }
    }
}
