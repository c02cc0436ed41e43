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

INLINE void spread_to_masks(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES])
{
    for (size_t i = 0; i < LANE_BYTES; i++)
        spread_key_byte(&spread[i], bytes[i]);
}

INLINE slice slice_of_key(const key_byte *key)
{
    slice x;
    UNROLL
    for (size_t i = 0; i < PLANES; i++)
        x.plane[i] = (uint64_t)(int64_t)key->mask[i];
    return x;
}

/* The first halves of a ^ its key and of b ^ its key. */
INLINE slice join_with_keys(const slice *a, const key_byte *a_key, const slice *b,
                            const key_byte *b_key)
{
    slice x;
    UNROLL
    for (size_t p = 0; p < PLANES; p++) {
        const uint32_t first = (uint32_t)a->plane[p] ^ (uint32_t)a_key->mask[p];
        x.plane[p] = gate(first | (b->plane[p] ^ (uint64_t)b_key->mask[p]) << 32);
    }
    return x;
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

INLINE void spread_to_masks(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES])
{
    const vec all = vec_load(bytes), bits = vec_splat64(0x8040201008040201);
    UNROLL
    for (size_t i = 0; i < LANE_BYTES; i += 2) {
        const vec pair = double_bytes(double_bytes(double_bytes(all, i & 8), i & 4), i & 2);
        vec_store(&spread[i], (vec)((vec8)(pair & bits) == (vec8)bits));
    }
}

INLINE vec load_masks(const key_byte *key)
{
    return (vec){load_le64((const uint8_t *)key->mask)};
}

INLINE slice slice_of_key(const key_byte *key)
{
    const vec pairs = double_bytes(load_masks(key), false);
    const vec low = double_bytes(pairs, false), high = double_bytes(pairs, true);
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

INLINE slice join_with_keys(const slice *a, const key_byte *a_key, const slice *b,
                            const key_byte *b_key)
{
    const vec masks = vec_zip_low8(load_masks(a_key), load_masks(b_key));
    slice x;
    UNROLL
    for (size_t p = 0; p < PLANES; p++) {
        const vec words = double_bytes(double_bytes(masks, p & 4), p & 2);
        const vec key = p & 1 ? vec_shuffle32(words, 2, 2, 3, 3) : vec_shuffle32(words, 0, 0, 1, 1);
        x.plane[p] = gate(vec_zip_low64(a->plane[p], b->plane[p]) ^ key);
    }
    return x;
}

INLINE vec second_half(vec x)
{
    return vec_shuffle32(x, 2, 3, 2, 3);
}

#endif

/* A circuit takes any basis at no cost, so its ciphers keep the standard one. */
INLINE void spread_key_bytes(key_byte spread[LANE_BYTES], const uint8_t bytes[LANE_BYTES],
                             const struct byte_map *basis)
{
    (void)basis;
    spread_to_masks(spread, bytes);
}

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

INLINE slice slice_reorder(slice x, uint8_t from, uint8_t to)
{
    (void)from, (void)to;
    return x;
}

INLINE slice add_key(const slice *x, const key_byte *key)
{
    slice sum = slice_of_key(key);
    UNROLL
    for (size_t p = 0; p < PLANES; p++)
        sum.plane[p] = gate(sum.plane[p] ^ x->plane[p]);
    return sum;
}

/* In a batch that is half full, two slices share a pass through the circuit. */
INLINE void substitute_at(slice *out, const slice *in, const key_byte *key, const struct sbox *box,
                          size_t step, size_t count, bool half_full)
{
    /* With a count that it can see, gcc copies the circuit until it overflows the caches. */
    size_t i = count >> half_full > 1 ? value_barrier(step * count) : step * count;
    do {
        i -= step << half_full;
        slice x = half_full ? join_with_keys(&in[i], &key[i], &in[i + step], &key[i + step])
                            : add_key(&in[i], &key[i]);
        sbox_planes(x.plane, box);
        UNROLL
        for (size_t p = 0; p < PLANES; p++) {
            out[i].plane[p] = x.plane[p];
            if (half_full)
                out[i + step].plane[p] = second_half(x.plane[p]);
        }
    } while (i > 0);
}

INLINE void substitute(slice *out, const slice *in, const key_byte *key,
                       const struct sbox_layer *layer, size_t flip, bool half_full)
{
    UNROLL
    for (size_t n = 0; n < layer->boxes; n++) {
        const struct places at = layer->places[n];
        const size_t i = at.first ^ flip;
        substitute_at(out + i, in + i, key + i, at.box, at.step, layer->each, half_full);
    }
}
