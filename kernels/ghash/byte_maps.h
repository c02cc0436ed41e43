/*
 * GHASH's field from byte shuffles, with one element in each lane.
 *
 * An element is a block read as a big-endian integer, so a shift to the right multiplies by x. The
 * modulus is x^128 + r, with r = x^7 + x^2 + x + 1.
 *
 * Each byte of an element's product with one byte is a linear map of that byte: the XOR of what
 * its two nibbles give. A shuffle looks up 16 nibbles at once, in a table that is a register. So
 * tables and nibbles are both secret, and neither is ever an address.
 */
#pragma once

#include "ghash/ghash.h"
#include "vec/byte_moves.h"

/*
 * A map is two tables, the low nibble's first. Their `width` is GHASH_BLOCK_BYTES if all lanes
 * share them, and VEC_BYTES if each has its own. An element has a map for each of its bytes.
 */
enum { ELEMENT_TABLES = 2 * GHASH_BLOCK_BYTES };

INLINE vec load_table(const void *tables, size_t width, size_t i)
{
    const uint8_t *table = (const uint8_t *)tables + i * width;
    return width == VEC_BYTES ? vec_load(table) : vec_broadcast(block_load(table));
}

INLINE void store_table(void *tables, size_t width, size_t i, vec table)
{
    memcpy((uint8_t *)tables + i * width, &table, width);
}

/* The barriers keep gcc from masking each sum of nibbles instead. */
INLINE vec low_nibbles(vec x)
{
    return vec_barrier(x & vec_splat64(0x0f0f0f0f0f0f0f0f));
}

INLINE vec high_nibbles(vec x)
{
    return low_nibbles(x >> 4);
}

/* sum + map i of the bytes. Pinned, or gcc does all the shuffles first and spills them. */
INLINE vec add_mapped(vec sum, const void *tables, size_t width, size_t i, vec low, vec high)
{
    return vec_pin(vec_xor3(sum, vec_shuffle8(load_table(tables, width, 2 * i), low),
                            vec_shuffle8(load_table(tables, width, 2 * i + 1), high)));
}

/* What each word's product with r pushes out of the word. */
INLINE vec word_overflow(vec a)
{
    return vec_xor3(a << 63, a << 62, a << 57);
}

/* The same for each byte: a << 7 ^ a << 6 ^ a << 1. x86 cannot shift bytes, so it looks two up. */
INLINE vec byte_overflow(vec a)
{
    const vec top_bits = vec_repeat(0x4080c0004080c000, 0x4080c0004080c000);
    return vec_shuffle8(top_bits, low_nibbles(a)) ^ (vec)((vec8)a + (vec8)a);
}

/* a * r, without its overflow. */
INLINE vec times_r(vec a)
{
    vec within_words = vec_xor3(a, a >> 1, a >> 2) ^ a >> 7;
    return within_words ^ vec_shift_bytes_down(word_overflow(a), 8);
}

/*
 * The first 128 digits of the fraction a / (x^128 + r). They are a itself, except that the
 * overflow of its last byte is added to its first. The remainder is their times_r().
 */
INLINE vec digits_of(vec a)
{
    return a ^ vec_shift_bytes_up(word_overflow(a), 8);
}

INLINE vec next_digits(vec digits)
{
    return digits_of(times_r(digits));
}

INLINE vec square(vec a)
{
    const vec spaced_bits = vec_repeat(0x2a2822200a080200, 0xaaa8a2a08a888280);
    vec low = vec_shuffle8(spaced_bits, low_nibbles(a));
    vec high = vec_shuffle8(spaced_bits, high_nibbles(a));
    return vec_zip_high8(low, high) ^ times_r(digits_of(vec_zip_low8(low, high)));
}

/* In each lane, byte 4i + j of x[k] moves to byte 4j + k of x[i]. */
INLINE void zip_four(vec x[4])
{
    UNROLL
    for (size_t round = 0; round < 2; round++) {
        vec a = x[0], b = x[1], c = x[2], d = x[3];
        x[0] = vec_zip_low8(a, c);
        x[1] = vec_zip_high8(a, c);
        x[2] = vec_zip_low8(b, d);
        x[3] = vec_zip_high8(b, d);
    }
}

/* Map i gives the integer's byte i in the digits of a fraction that was multiplied by the byte. */
INLINE void tabulate_digits(void *tables, size_t width, vec digits)
{
    vec above = vec_slide_bytes(digits, next_digits(digits), 8);
    for (size_t nibble = 2; nibble-- > 0;) {
        vec bits[4] = {digits >> 3 | above << 61, digits >> 2 | above << 62,
                       digits >> 1 | above << 63, digits};
        /* Entry n is the sum of one for n % 4 and one for n / 4. */
        vec lows[4] = {{0}, bits[0], bits[1], bits[0] ^ bits[1]};
        vec highs[4] = {{0}, bits[2], bits[3], bits[2] ^ bits[3]};
        zip_four(lows);
        zip_four(highs);
        UNROLL
        for (size_t i = 0; i < GHASH_BLOCK_BYTES; i++) {
            const uint64_t at = i % 4 * 0x0404040404040404;
            vec remainders = vec_repeat(at + 0x0302010003020100, at + 0x0302010003020100);
            vec quotients = vec_repeat(at + 0x0101010100000000, at + 0x0303030302020202);
            vec table = vec_shuffle8(lows[i / 4], remainders);
            store_table(tables, width, 2 * i + nibble,
                        table ^ vec_shuffle8(highs[i / 4], quotients));
        }
        digits = digits >> 4 | above << 60;
        above >>= 4;
    }
}

WORKER stack_mark tabulate_first_lane(void *tables, vec digits)
{
    tabulate_digits(tables, GHASH_BLOCK_BYTES, digits);
    return stack_mark_here();
}

WORKER stack_mark tabulate_each_lane(void *tables, vec digits)
{
    tabulate_digits(tables, VEC_BYTES, digits);
    return stack_mark_here();
}

/* The maps of an element: those of its digits, with the overflow taken out again. */
INLINE stack_mark tabulate(void *tables, size_t width, vec element)
{
    stack_mark mark = width == GHASH_BLOCK_BYTES ? tabulate_first_lane(tables, digits_of(element))
                                                 : tabulate_each_lane(tables, digits_of(element));
    for (size_t nibble = 0; nibble < 2; nibble++) {
        size_t top = ELEMENT_TABLES - 2 + nibble;
        vec overflow = byte_overflow(load_table(tables, width, nibble));
        store_table(tables, width, top, load_table(tables, width, top) ^ overflow);
    }
    return mark;
}

/*
 * The sum of each a[k] times the element that tables[k] was made from. The result of map i belongs
 * 15 - i bytes further down, and what that pushes out is a multiple of x^128, which is r.
 */
INLINE vec sum_of_products(const vec *a, const void *const *tables, size_t count, size_t width)
{
    vec kept[4], lost[4];
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        vec p[4] = {0};
        UNROLL
        for (size_t done = 0; done < count; done++) {
            size_t k = count - 1 - done; /* The first may be waiting for the last product. */
            vec low = low_nibbles(a[k]), high = high_nibbles(a[k]);
            UNROLL
            for (size_t j = 0; j < 4; j++)
                p[j] = add_mapped(p[j], tables[k], width, 4 * i + j, low, high);
        }
        lost[i] = vec_pin(vec_xor3(vec_shift_bytes_up(p[0], 13), vec_shift_bytes_up(p[1], 14),
                                   vec_shift_bytes_up(p[2], 15)));
        kept[i] = vec_pin(vec_xor3(vec_shift_bytes_down(p[0], 3), vec_shift_bytes_down(p[1], 2),
                                   vec_shift_bytes_down(p[2], 1)) ^
                          p[3]);
    }
    vec all_lost =
        vec_xor3(vec_slide_bytes(lost[0], kept[0], 12), vec_slide_bytes(lost[1], kept[1], 8),
                 vec_slide_bytes(lost[2], kept[2], 4)) ^
        lost[3];
    vec all_kept = vec_xor3(vec_shift_bytes_down(kept[0], 12), vec_shift_bytes_down(kept[1], 8),
                            vec_shift_bytes_down(kept[2], 4)) ^
                   kept[3];
    return all_kept ^ times_r(all_lost);
}
