/*
 * AES instructions on OCB. In a batch that starts a whole number of batches into the run, every
 * offset but the last is the offset before the batch plus an entry of a fixed table. So none has to
 * be kept while the rounds run. Other blocks make their offsets one by one.
 */
#pragma once

#include "block/aes/hardware_pieces.h"
#include "block/xex.h"

_Static_assert((size_t)BATCH_BLOCKS <= OCB_STRIDE_BLOCKS, "the table spans a batch");

/* An ocb_run in registers. The offset is in every lane, and the sum is that of all lanes. */
struct ocb_cursor {
    struct cursor at;
    const struct ocb_masks *masks;
    vec offset, sum;
    uint64_t blocks;
};

INLINE enum direction ocb_direction(enum ocb_work work)
{
    return work == OCB_DECRYPT ? INVERSE : FORWARD;
}

INLINE vec lanes_from(size_t lane)
{
    return (vec)((vec32)lane_offsets() >= (uint32_t)lane);
}

/* `key` is the first round's, with the offsets. */
INLINE vec ocb_enter(enum ocb_work work, struct ocb_cursor *ocb, size_t way, vec key, size_t piece)
{
    const vec input = load_piece(ocb->at.in + way * VEC_BYTES, piece);
    if (work == OCB_ENCRYPT)
        ocb->sum = vec_barrier(ocb->sum ^ input);
    return input ^ key;
}

/* `key` is the last round's, with the offsets. OCB_HASH does not add those again. */
INLINE void ocb_leave(enum ocb_work work, struct ocb_cursor *ocb, size_t way, vec x, vec key,
                      size_t piece)
{
    x = vec_aes_last(x, work == OCB_HASH ? last_key(&ocb->at.keys) : key, ocb_direction(work));
    if (work != OCB_HASH)
        store_piece(ocb->at.out + way * VEC_BYTES, x, piece);
    if (work != OCB_ENCRYPT)
        ocb->sum = vec_barrier(ocb->sum ^ (piece < VEC_BYTES ? vec_keep_bytes(x, piece) : x));
}

INLINE void ocb_advance(enum ocb_work work, struct ocb_cursor *ocb, size_t ways, size_t piece)
{
    ocb->at.in += ways * piece;
    if (work != OCB_HASH)
        ocb->at.out += ways * piece;
}

INLINE void ocb_batch(enum ocb_work work, struct ocb_cursor *ocb)
{
    const struct ocb_masks *masks = ocb->masks;
    const vec *strides = (const vec *)masks->strides;
    ocb->blocks += BATCH_BLOCKS;
    const vec whole_stride = vec_broadcast(masks->strides[BATCH_BLOCKS - 2]) ^
                             vec_broadcast(ocb_step(masks, ocb->blocks));
    const vec last_strides =
        vec_select(lanes_from(VEC_BLOCKS - 1), whole_stride, strides[AES_WAYS - 1]);

    vec x[AES_WAYS], key = vec_barrier(ocb->offset ^ first_key(&ocb->at.keys));
    UNROLL
    for (size_t i = 0; i < AES_WAYS; i++)
        x[i] = ocb_enter(work, ocb, i, key ^ (i < AES_WAYS - 1 ? strides[i] : last_strides),
                         VEC_BYTES);
    aes_all_but_last(x, AES_WAYS, &ocb->at.keys, ocb_direction(work));
    memory_barrier(strides); /* Any that were kept from above would only be spilled. */
    key = vec_barrier(ocb->offset ^ last_key(&ocb->at.keys));
    ocb->offset ^= whole_stride;
    UNROLL
    for (size_t i = 0; i < AES_WAYS; i++)
        ocb_leave(work, ocb, i, x[i], key ^ (i < AES_WAYS - 1 ? strides[i] : last_strides),
                  VEC_BYTES);
    ocb_advance(work, ocb, AES_WAYS, VEC_BYTES);
}

/* The offsets of the next `piece` bytes. */
INLINE vec take_offsets(struct ocb_cursor *ocb, size_t piece)
{
    vec offsets = {0};
    UNROLL
    for (size_t lane = 0; lane < VEC_BLOCKS; lane++) {
        if (lane * AES_BLOCK_BYTES < piece) {
            ocb->offset ^= vec_broadcast(ocb_step(ocb->masks, ++ocb->blocks));
            offsets = vec_select(lanes_from(lane), ocb->offset, offsets);
        }
    }
    return offsets;
}

INLINE void ocb_vectors(enum ocb_work work, struct ocb_cursor *ocb, size_t ways, size_t piece)
{
    vec x[AES_WAYS / 2], offsets[AES_WAYS / 2];
    UNROLL
    for (size_t i = 0; i < ways; i++) {
        offsets[i] = take_offsets(ocb, piece);
        x[i] = ocb_enter(work, ocb, i, vec_barrier(offsets[i] ^ first_key(&ocb->at.keys)), piece);
    }
    aes_all_but_last(x, ways, &ocb->at.keys, ocb_direction(work));
    const vec last = last_key(&ocb->at.keys);
    UNROLL
    for (size_t i = 0; i < ways; i++)
        ocb_leave(work, ocb, i, x[i], last ^ offsets[i], piece);
    ocb_advance(work, ocb, ways, piece);
}

/* Less than a batch, from anywhere in the run. */
INLINE void ocb_rest(enum ocb_work work, struct ocb_cursor *ocb, size_t blocks)
{
    if (blocks & 4 * VEC_BLOCKS)
        ocb_vectors(work, ocb, 4, VEC_BYTES);
    if (blocks & 2 * VEC_BLOCKS)
        ocb_vectors(work, ocb, 2, VEC_BYTES);
    if (blocks & VEC_BLOCKS)
        ocb_vectors(work, ocb, 1, VEC_BYTES);
    if (blocks % VEC_BLOCKS)
        ocb_vectors(work, ocb, 1, ragged_bytes(blocks));
}

INLINE void crypt_ocb(enum ocb_work work, const struct aes_schedule *schedule,
                      const struct ocb_masks *masks, struct ocb_run *run, const uint8_t *in,
                      uint8_t *out, size_t blocks)
{
    struct ocb_cursor ocb = {cursor_at(schedule, in, out), masks, vec_broadcast(run->offset),
                             vec_from_block(run->sum), run->blocks};
    /* A first turn may be needed, to reach the start of a batch. */
    do {
        if (ocb.blocks % BATCH_BLOCKS == 0)
            for (; blocks >= BATCH_BLOCKS; blocks -= BATCH_BLOCKS)
                ocb_batch(work, &ocb);
        const size_t rest = blocks < BATCH_BLOCKS ? blocks : -ocb.blocks % BATCH_BLOCKS;
        reload_keys(&ocb.at.keys);
        ocb_rest(work, &ocb, rest);
        blocks -= rest;
    } while (blocks > 0);
    *run = (struct ocb_run){vec_first_block(ocb.offset), vec_xor_lanes(ocb.sum), ocb.blocks};
}
