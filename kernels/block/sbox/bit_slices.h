/* Slices for the circuit: eight planes, each with one bit from every block. See slices.h. */
#pragma once

/* A slice's work is long, and unrolled it would not fit the instruction caches. */
enum { PLANES = 8, ROUNDS_UNROLLED = 1 };
#define EACH_SLICE _Pragma("GCC unroll 1")

typedef struct {
    vec plane[PLANES];
} slice;

/* Each bit as 0 or -1. Masks of a plane's full width would not fit the state. */
typedef struct {
    int8_t mask[PLANES];
} key_byte;

#if VEC_BYTES == 8

INLINE void spread_key_byte(key_byte *spread, uint8_t byte)
{
    /* Bit j goes to bit 8j. The barriers keep compilers from multiplying a secret. */
    uint64_t x = value_barrier(byte);
    x = value_barrier((x | x << 28) & 0x0000000f0000000f);
    x = value_barrier((x | x << 14) & 0x0003000300030003);
    x = (x | x << 7) & in_every_byte(1);
    store_le64((uint8_t *)spread->mask, value_barrier(x << 8) - x);
}

INLINE void spread_key_bytes(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES])
{
    for (size_t i = 0; i < LANE_BYTES; i++)
        spread_key_byte(&spread[i], bytes[i]);
}

/* A key byte on its way to planes. Here each is read from memory when it is wanted. */
typedef const key_byte *open_key;

INLINE open_key key_open(const key_byte *key)
{
    return key;
}

INLINE vec key_plane(open_key key, size_t p)
{
    return (uint64_t)(int64_t)key->mask[p];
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

/* Each byte of one half of x, twice. */
INLINE vec double_bytes(vec x, bool high_half)
{
    return high_half ? vec_zip_high8(x, x) : vec_zip_low8(x, x);
}

INLINE void spread_key_bytes(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES])
{
    const vec all = vec_load(bytes), bits = vec_splat64(0x8040201008040201);
    UNROLL
    for (size_t i = 0; i < LANE_BYTES; i += 2) {
        const vec pair = double_bytes(double_bytes(double_bytes(all, i & 8), i & 4), i & 2);
        vec_store(&spread[i], (vec)((vec8)(pair & bits) == (vec8)bits));
    }
}

/* Each mask twice. */
typedef vec open_key;

INLINE open_key key_open(const key_byte *key)
{
    return double_bytes((vec){load_le64((const uint8_t *)key->mask)}, false);
}

INLINE vec key_plane(open_key key, size_t p)
{
    const vec words = double_bytes(key, p >= 4);
    return p % 4 == 0   ? vec_shuffle32(words, 0, 0, 0, 0)
           : p % 4 == 1 ? vec_shuffle32(words, 1, 1, 1, 1)
           : p % 4 == 2 ? vec_shuffle32(words, 2, 2, 2, 2)
                        : vec_shuffle32(words, 3, 3, 3, 3);
}

INLINE vec join_first_halves(vec a, vec b)
{
    return vec_zip_low64(a, b);
}

INLINE vec second_half(vec x)
{
    return vec_shuffle32(x, 2, 3, 2, 3);
}

#endif

INLINE slice slice_of_key(const key_byte *key)
{
    slice x;
    UNROLL
    for (size_t p = 0; p < PLANES; p++)
        x.plane[p] = key_plane(key_open(key), p);
    return x;
}

/* A circuit takes any basis at no cost, so the only map that its keys meet is the identity. */
INLINE void map_key_bytes(key_byte key[LANE_BYTES], const struct byte_map *map)
{
    (void)key, (void)map;
}

INLINE void prepare_key(key_byte *key, const struct sbox_layer *layer, size_t flip)
{
    (void)key, (void)layer, (void)flip;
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

INLINE slice slice_reorder(slice x, uint8_t from, uint8_t to)
{
    (void)from, (void)to;
    return x;
}

/* In a batch that is half full, two slices that are `step` apart make one, and share its work. */
INLINE slice load_one_or_two(const slice *from, size_t step, bool half_full)
{
    slice x;
    UNROLL
    for (size_t p = 0; p < PLANES; p++)
        x.plane[p] = gate(half_full ? join_first_halves(from->plane[p], from[step].plane[p])
                                    : from->plane[p]);
    return x;
}

/* Within each slice, bit i of the bytes of plane j trades places with bit j of those of plane i. */
INLINE void transpose_bits(slice x[LANE_BYTES], bool half_full)
{
    EACH_SLICE
    for (size_t i = 0; i < LANE_BYTES; i += 1 + half_full) {
        slice y = load_one_or_two(&x[i], 1, half_full);
        vec_transpose_group(y.plane, PLANES, 1, y.plane, 1);
        UNROLL
        for (size_t p = 0; p < PLANES; p++) {
            x[i].plane[p] = y.plane[p];
            if (half_full)
                x[i + 1].plane[p] = second_half(y.plane[p]);
        }
    }
}

INLINE void substitute_at(slice *out, const slice *in, const key_byte *key,
                          const struct sbox_layer *layer, struct places at, bool half_full)
{
    /* With a count that it can see, gcc copies the circuit until it overflows the caches. */
    const size_t step = at.step, end = step * layer->each;
    size_t i = layer->each >> half_full > 1 ? value_barrier(end) : end;
    do {
        i -= step << half_full;
        slice x = load_one_or_two(&in[i], step, half_full);
        sbox_planes(x.plane, at.box);

        const open_key added = key_open(&key[i]), next_added = key_open(&key[i + half_full * step]);
        UNROLL
        for (size_t p = 0; p < PLANES; p++) {
            out[i].plane[p] = layer->has_key ? x.plane[p] ^ key_plane(added, p) : x.plane[p];
            if (half_full)
                out[i + step].plane[p] = second_half(x.plane[p]) ^
                                         (layer->has_key ? key_plane(next_added, p) : (vec){0});
        }
    } while (i > 0);
}

INLINE void substitute(slice *out, const slice *in, const key_byte *key,
                       const struct sbox_layer *layer, size_t flip, bool half_full)
{
    UNROLL
    for (size_t n = 0; n < layer->boxes; n++) {
        const size_t i = layer->places[n].first ^ flip;
        substitute_at(out + i, in + i, key + i, layer, layer->places[n], half_full);
    }
}
