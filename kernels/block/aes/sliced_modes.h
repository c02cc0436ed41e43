/* Between bytes in memory and bitsliced batches; and with that, ECB and CBC decryption. */
#pragma once

#include "block/aes/sliced_rows.h"

/* Rows slice each round key anew for each tile, so their tiles are larger. */
enum { TILE_BYTES = USES_ROWS ? 4096 : TILE_BATCHES * SLICED_BYTES };

/* How many of a call's blocks go by rows. One group alone would not repay its round keys. */
INLINE size_t blocks_by_rows(size_t blocks)
{
    return USES_ROWS && blocks >= 2 * GROUP_BLOCKS ? blocks - blocks % GROUP_BLOCKS : 0;
}

/* len > 0. */
INLINE size_t batches_for(size_t len)
{
    return (len - 1) / SLICED_BYTES + 1;
}

/* The barrier keeps this from becoming a call of memcpy(). */
INLINE void copy_blocks(uint8_t *to, const uint8_t *from, size_t len)
{
    for (size_t at = 0; at < len; at += AES_BLOCK_BYTES) {
        block_store(to + at, block_load(from + at));
        memory_barrier(to);
    }
}

/* The same, for a whole tile. */
INLINE void copy_batches(struct slices *to, const uint8_t *from, size_t len)
{
    for (; len >= SLICED_BYTES; len -= SLICED_BYTES, from += SLICED_BYTES, to++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            vec_store(&to->bit[i], vec_load(from + i * VEC_BYTES));
        memory_barrier(to);
    }
    copy_blocks((uint8_t *)to, from, len);
}

/* Slices `len` bytes of whole blocks, and adds the first key of either direction. */
WORKER stack_mark load_batches(const struct sliced_keys *keys, bool inverse, struct slices *to,
                               const uint8_t *in, size_t len)
{
    for (size_t at = 0; at < len; at += SLICED_BYTES, to++) {
        const uint8_t *batch = in + at;
        if (len - at < SLICED_BYTES) {
            put(to, (struct slices){0});
            copy_blocks((uint8_t *)to, batch, len - at);
            batch = (const uint8_t *)to;
        }
        struct slices x = slices_load(batch);
        if (!inverse && lead_after(keys, 0))
            x = slices_shift_rows(x, 2);
        put(to, add_round_key(x, keys->round_keys[inverse ? keys->schedule.rounds : 0]));
    }
    return stack_mark_here();
}

/* Writes `len` bytes of the result, XORed with `pad` if there is one. Spoils `from`. */
WORKER stack_mark store_batches(const struct sliced_keys *keys, bool inverse, struct slices *from,
                                const uint8_t *pad, uint8_t *out, size_t len)
{
    for (size_t at = 0; at < len; at += SLICED_BYTES, from++) {
        struct slices x = get(from);
        if (inverse && lead_after(keys, 0))
            x = slices_shift_rows(x, 2);
        vec result[8];
        slices_to_vecs(result, x);

        bool whole = len - at >= SLICED_BYTES;
        uint8_t *to = whole ? out + at : (uint8_t *)from;
        if (pad && whole) {
            UNROLL
            for (size_t i = 0; i < 8; i++)
                result[i] ^= vec_load(pad + at + i * VEC_BYTES);
        }
        UNROLL
        for (size_t i = 0; i < 8; i++)
            vec_store(to + i * VEC_BYTES, result[i]);
        if (pad && !whole)
            xor_bytes(out + at, pad + at, to, (len - at) / AES_BLOCK_BYTES * AES_BLOCK_BYTES);
        else if (!whole)
            copy_blocks(out + at, to, len - at);
    }
    return stack_mark_here();
}

/* The three steps of a tile, in either layout. */
INLINE stack_mark load_tile(const struct sliced_keys *keys, bool by_rows, bool inverse,
                            struct slices *to, const uint8_t *in, size_t len)
{
    return by_rows ? load_rows(keys, inverse, to, in, batches_for(len))
                   : load_batches(keys, inverse, to, in, len);
}

INLINE stack_mark encrypt_tile(const struct sliced_keys *keys, bool by_rows, size_t first,
                               size_t last, const struct slices *from, struct slices *to,
                               size_t batches)
{
    return by_rows ? row_rounds(keys, false, first, last, from, to, batches)
                   : forward_rounds(keys, first, last, from, to, batches);
}

INLINE stack_mark store_tile(const struct sliced_keys *keys, bool by_rows, bool inverse,
                             struct slices *from, const uint8_t *pad, uint8_t *out, size_t len)
{
    return by_rows ? store_rows(keys, inverse, from, pad, out, batches_for(len))
                   : store_batches(keys, inverse, from, pad, out, len);
}

/* out = ECB(in) ^ pad, for up to a tile. The pad may be NULL. */
INLINE stack_mark crypt_tile(const struct sliced_keys *keys, bool by_rows, bool inverse,
                             struct slices *x, const uint8_t *in, const uint8_t *pad, uint8_t *out,
                             size_t len)
{
    size_t batches = batches_for(len), rounds = keys->schedule.rounds;
    stack_mark mark = load_tile(keys, by_rows, inverse, x, in, len);
    mark = stack_mark_deeper(mark, by_rows   ? row_rounds(keys, inverse, 1, rounds, x, x, batches)
                                   : inverse ? inverse_rounds(keys, x, batches)
                                             : forward_rounds(keys, 1, rounds, x, x, batches));
    return stack_mark_deeper(mark, store_tile(keys, by_rows, inverse, x, pad, out, len));
}

/* ECB either way, or CBC decryption if there is a chain. */
WORKER stack_mark sliced_ecb_or_cbc(const struct sliced_keys *keys, bool inverse, uint8_t *chain,
                                    const uint8_t *in, uint8_t *out, size_t blocks)
{
    size_t total = blocks * AES_BLOCK_BYTES, rows_end = blocks_by_rows(blocks) * AES_BLOCK_BYTES;
    struct slices x[batches_for(min_size(total, TILE_BYTES))];
    /* The chain and then the ciphertext, which `out` may overwrite. */
    struct slices copy[chain ? 1 + COUNT_OF(x) : 1];
    uint8_t *previous = chain ? (uint8_t *)copy + SLICED_BYTES - AES_BLOCK_BYTES : NULL;
    stack_mark mark = UINTPTR_MAX;
    for (size_t at = 0, len; at < total; at += len) {
        bool by_rows = at < rows_end;
        len = min_size((by_rows ? rows_end : total) - at, TILE_BYTES);
        if (chain) {
            copy_blocks(previous, chain, AES_BLOCK_BYTES);
            copy_batches(copy + 1, in + at, len);
            copy_blocks(chain, in + at + len - AES_BLOCK_BYTES, AES_BLOCK_BYTES);
        }
        mark = stack_mark_deeper(
            mark, crypt_tile(keys, by_rows, inverse, x, in + at, previous, out + at, len));
    }
    return mark;
}
