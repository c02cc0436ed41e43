/* Slices for the circuit: eight planes, each with one bit from every block. See slices.h. */
#pragma once

enum { PLANES = 8 };

/* A slice's work is long, and unrolled it would not fit the instruction cache. */
#define EACH_SLICE _Pragma("GCC unroll 1")

typedef struct {
    vec plane[PLANES];
} slice;

/* Each bit as 0 or -1. Masks of a plane's full width would not fit the state. */
typedef struct {
    int8_t mask[PLANES];
} key_byte;

INLINE void spread_key_bytes(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES])
{
    const uint64_t low_bits = 0x0101010101010101;
    for (size_t i = 0; i < LANE_BYTES; i++) {
        /* Bit j goes to bit 8j. The barriers keep compilers from multiplying a secret. */
        uint64_t x = value_barrier(bytes[i]);
        x = value_barrier(x | x << 28);
        x = value_barrier(x & 0x0000000f0000000f);
        x = value_barrier((x | x << 14) & 0x0003000300030003);
        x = (x | x << 7) & low_bits;
        store_le64((uint8_t *)spread[i].mask, value_barrier(x << 8) - x);
    }
}

#if VEC_BYTES == 8

INLINE slice slice_of_key(const key_byte *key)
{
    slice x;
    UNROLL
    for (size_t i = 0; i < PLANES; i++)
        x.plane[i] = (uint64_t)(int64_t)key->mask[i];
    return x;
}

INLINE vec join_first_halves(vec a, vec b)
{
    return (uint32_t)a | b << 32;
}

INLINE vec second_half(vec x)
{
    return x >> 32;
}

#else

INLINE slice slice_of_key(const key_byte *key)
{
    const vec bytes = {load_le64((const uint8_t *)key->mask)}, pairs = vec_zip_low8(bytes, bytes);
    const vec low = vec_zip_low8(pairs, pairs), high = vec_zip_high8(pairs, pairs);
    return (slice){{
        vec_shuffle32(low, 0, 0, 0, 0),
        vec_shuffle32(low, 1, 1, 1, 1),
        vec_shuffle32(low, 2, 2, 2, 2),
        vec_shuffle32(low, 3, 3, 3, 3),
        vec_shuffle32(high, 0, 0, 0, 0),
        vec_shuffle32(high, 1, 1, 1, 1),
        vec_shuffle32(high, 2, 2, 2, 2),
        vec_shuffle32(high, 3, 3, 3, 3),
    }};
}

INLINE vec join_first_halves(vec a, vec b)
{
    return vec_zip_low64(a, b);
}

INLINE vec second_half(vec x)
{
    return vec_zip_high64(x, x);
}

#endif

INLINE slice slice_add_constant(slice x, uint8_t constant)
{
    UNROLL
    for (size_t i = 0; i < PLANES; i++)
        x.plane[i] = constant >> i & 1 ? ~x.plane[i] : x.plane[i];
    return x;
}

INLINE slice slice_map(slice x, const struct byte_map *map)
{
    slice y = {0};
    UNROLL
    for (size_t i = 0; i < PLANES * PLANES; i++)
        if (map->rows[i / PLANES] >> i % PLANES & 1)
            y.plane[i / PLANES] ^= x.plane[i % PLANES];
    return y;
}

INLINE slice slice_shift_in(slice x, slice next)
{
    slice y = {{next.plane[PLANES - 1]}};
    UNROLL
    for (size_t i = 1; i < PLANES; i++)
        y.plane[i] = x.plane[i - 1];
    return y;
}

/* If only the first half of each plane is in use, two slices share a pass through the circuit. */
INLINE void substitute(slice *out, const slice *in, const key_byte *key, const struct sbox *box,
                       struct places places, bool half_full)
{
    const size_t step = places.step, end = places.first + places.count * step;
    EACH_SLICE
    for (size_t i = places.first; i < end; i += step << half_full) {
        slice x = slice_of_key(&key[i]);
        UNROLL
        for (size_t p = 0; p < PLANES; p++)
            x.plane[p] ^= in[i].plane[p];
        if (half_full) {
            const slice next_key = slice_of_key(&key[i + step]);
            UNROLL
            for (size_t p = 0; p < PLANES; p++)
                x.plane[p] =
                    join_first_halves(x.plane[p], in[i + step].plane[p] ^ next_key.plane[p]);
        }
        sbox_planes(x.plane, box);
        UNROLL
        for (size_t p = 0; p < PLANES; p++)
            out[i].plane[p] = x.plane[p];
        if (half_full) {
            UNROLL
            for (size_t p = 0; p < PLANES; p++)
                out[i + step].plane[p] = second_half(x.plane[p]);
        }
    }
}
