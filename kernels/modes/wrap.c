/*
 * The standard's W: six passes over the units, each step enciphering the check value A with one
 * unit. Here `pair` holds those two. It is written as one block, for the cipher to read without a
 * stall, and by functions of their own, so that no secret is in a register across a call.
 */
#include "modes/wrap.h"

#include "modes/masks.h"
#include "vec/registers.h"

enum { PASSES = 6, UNIT = WRAP_UNIT_BYTES, PADDED_IV_BYTES = 4 };

static const uint8_t standard_iv[UNIT] = {0xa6, 0xa6, 0xa6, 0xa6, 0xa6, 0xa6, 0xa6, 0xa6};
static const uint8_t standard_padded_iv[PADDED_IV_BYTES] = {0xa6, 0x59, 0x59, 0xa6};

static const uint8_t *iv_of(const struct wrap *wrap)
{
    return wrap->iv ? wrap->iv : wrap->padded ? standard_padded_iv : standard_iv;
}

__attribute__((noinline)) void move_units(uint8_t *to, const uint8_t *from, size_t len)
{
    const bool upward = (uintptr_t)to > (uintptr_t)from;
    for (size_t done = 0; done < len; done += UNIT) {
        const size_t at = upward ? len - UNIT - done : done;
        store_le64(to + at, load_le64(from + at));
        memory_barrier(to);
    }
    clear_registers();
}

/* Puts the pair's unit away, takes the next, and adds a step's number to A. */
OUT_OF_LINE void turn(block *pair, uint8_t *done, const uint8_t *next, uint64_t step)
{
    const block x = *pair;
    if (done)
        memcpy(done, (uint8_t *)&x + UNIT, UNIT);
    const block unit = block_from_le64(load_le64(next), 0);
    *pair = __builtin_shufflevector(x, unit, 0, 2) ^ block_from_be64(step, 0);
}

static void encipher(const struct wrap *wrap, block *pair)
{
    wrap->cipher(wrap->key_state, (uint8_t *)pair, (uint8_t *)pair, 1);
}

/* One unit alone, which only padding allows, is a single block with no step number. */
static size_t steps_for(size_t units)
{
    return units == 1 ? 1 : PASSES * units;
}

OUT_OF_LINE void pad_into(uint8_t *units, const uint8_t *in, size_t len)
{
    const size_t whole = len - len % UNIT;
    uint8_t last[sizeof(block)];
    block_store(last, whole < len ? block_load_partial(in + whole, len - whole) : (block){0});
    move_units(units, in, whole);
    move_units(units + whole, last, round_up(len, UNIT) - whole);
    wipe(last, sizeof last);
}

void wrap_key(const struct wrap *wrap, const uint8_t *in, uint8_t *out, size_t len)
{
    uint8_t *const first = out + UNIT, *const end = first + round_up(len, UNIT), *unit = first;
    const size_t steps = steps_for((size_t)(end - first) / UNIT);
    block pair = block_load_partial(iv_of(wrap), wrap->padded ? PADDED_IV_BYTES : UNIT);
    if (wrap->padded)
        pair ^= block_from_be64(len, 0);

    pad_into(first, in, len);
    turn(&pair, NULL, unit, 0);
    for (size_t step = 1; step <= steps; step++) {
        uint8_t *next = unit + UNIT < end ? unit + UNIT : first;
        encipher(wrap, &pair);
        turn(&pair, unit, next, steps == 1 ? 0 : step);
        unit = next;
    }
    move_units(out, (uint8_t *)&pair, UNIT);
}

/* A is the IV and a length that ends in the last unit, whose other bytes are zeros. */
OUT_OF_LINE size_t check_padding(const uint8_t *a, const uint8_t *iv, const uint8_t *units,
                                 size_t padded_len)
{
    const uint64_t len = load_be32(a + PADDED_IV_BYTES);
    const uint64_t good = mask_if_less(load_le32(a) ^ load_le32(iv), 1) &
                          mask_if_less(padded_len - UNIT, len) & mask_if_less(len, padded_len + 1) &
                          mask_if_ends_in(units + padded_len, UNIT, (padded_len - len) % UNIT, 0);
    const size_t result = (size_t)declassify(good & len);
    clear_registers();
    return result;
}

size_t unwrap_key(const struct wrap *wrap, const uint8_t *in, uint8_t *out, size_t len)
{
    const size_t padded_len = len - UNIT, steps = steps_for(padded_len / UNIT);
    uint8_t *const last = out + padded_len - UNIT, *unit = last;
    block pair = block_load_partial(in, UNIT);

    move_units(out, in + UNIT, padded_len);
    turn(&pair, NULL, unit, steps == 1 ? 0 : steps);
    for (size_t step = steps; step-- > 0;) {
        uint8_t *next = unit > out ? unit - UNIT : last;
        encipher(wrap, &pair);
        turn(&pair, unit, next, step);
        unit = next;
    }

    const uint8_t *a = (uint8_t *)&pair;
    const size_t key_len = wrap->padded ? check_padding(a, iv_of(wrap), out, padded_len)
                           : secrets_equal(a, iv_of(wrap), UNIT) ? padded_len
                                                                 : 0;
    wipe(&pair, sizeof pair);
    if (key_len == 0)
        wipe(out, padded_len);
    return key_len;
}
