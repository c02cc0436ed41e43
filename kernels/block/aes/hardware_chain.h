/*
 * AES instructions on chained blocks, where only latency counts. Whatever is XORed between one
 * block's last round and the next one's first is known early, so it joins that last round's key,
 * and nothing but rounds is left to wait for.
 */
#pragma once

#include "block/aes/hardware.h"
#include "block/counter.h"
#include "block/feedback.h"

INLINE vec load_lone(const uint8_t *bytes)
{
    return vec_from_block(block_load(bytes));
}

/* CBC, its MAC, CFB and OFB. */
INLINE void chain_blocks(const struct aes_keys *keys, enum chain chain, uint8_t *iv,
                         const uint8_t *in, uint8_t *out, size_t blocks)
{
    const bool adds_before = chain == CHAIN_CBC || chain == CHAIN_MAC;
    const vec last = last_key(keys), joint = last ^ first_key(keys);
    vec x = vec_barrier(first_key(keys) ^ (adds_before ? load_lone(in) : (vec){0})) ^ load_lone(iv);
    x = vec_aes_first(x, FORWARD);
    for (size_t at = 0;; at += AES_BLOCK_BYTES) {
        aes_after_first(&x, 1, keys, FORWARD);
        const vec input = adds_before ? (vec){0} : load_lone(in + at), unfinished = x;
        const bool is_last = --blocks == 0;
        if (!is_last) {
            const vec addend = adds_before          ? load_lone(in + at + AES_BLOCK_BYTES)
                               : chain == CHAIN_CFB ? input
                                                    : (vec){0};
            x = vec_pin(vec_aes_last_and_first(x, joint ^ addend));
        }
        const block output = vec_first_block(vec_aes_last(unfinished, last ^ input, FORWARD));
        if (is_last)
            block_store(iv, chain == CHAIN_OFB ? output ^ vec_first_block(input) : output);
        if (chain != CHAIN_MAC)
            block_store(out + at, output);
        if (is_last)
            return;
    }
}

/* CFB8 and CFB1. All of the next block but one unit is made while the cipher runs. */
INLINE void chain_units(const struct aes_keys *keys, enum chain chain, uint8_t *iv,
                        const uint8_t *in, uint8_t *out, size_t count)
{
    const vec first = first_key(keys);
    vec whitened = load_lone(iv) ^ first;
    for (size_t i = 0; i < count; i++) {
        const block known =
            shift_in_unit(chain, vec_first_block(whitened ^ first), (block){0}, AES_BLOCK_BYTES);
        vec x = whitened;
        aes_all_but_last(&x, 1, keys, FORWARD);
        x = vec_aes_last(x, last_key(keys) ^ vec_from_block(load_unit(chain, in, i)), FORWARD);
        vec unit = vec_shift_bytes_up(x, AES_BLOCK_BYTES - 1);
        if (chain == CHAIN_CFB1)
            unit = unit >> 7 & vec_repeat(0, UINT64_C(1) << 56);
        whitened = vec_barrier(vec_from_block(known) ^ first) ^ unit;
        store_unit(chain, out, i, vec_first_block(x));
    }
    block_store(iv, vec_first_block(whitened ^ first));
}

WORKER stack_mark chain_blocks_worker(const struct aes_schedule *schedule, enum chain chain,
                                      uint8_t *iv, const uint8_t *in, uint8_t *out, size_t count)
{
    const struct aes_keys keys = aes_keys_of(schedule);
    if (chain == CHAIN_CBC)
        chain_blocks(&keys, CHAIN_CBC, iv, in, out, count);
    else if (chain == CHAIN_MAC)
        chain_blocks(&keys, CHAIN_MAC, iv, in, out, count);
    else if (chain == CHAIN_CFB)
        chain_blocks(&keys, CHAIN_CFB, iv, in, out, count);
    else
        chain_blocks(&keys, CHAIN_OFB, iv, in, out, count);
    return stack_mark_here();
}

WORKER stack_mark chain_units_worker(const struct aes_schedule *schedule, enum chain chain,
                                     uint8_t *iv, const uint8_t *in, uint8_t *out, size_t count)
{
    const struct aes_keys keys = aes_keys_of(schedule);
    if (chain == CHAIN_CFB8)
        chain_units(&keys, CHAIN_CFB8, iv, in, out, count);
    else
        chain_units(&keys, CHAIN_CFB1, iv, in, out, count);
    return stack_mark_here();
}

/* Runs CTR on block i, and returns its plaintext. */
INLINE vec count_block(const struct aes_keys *keys, const uint8_t *counter, const uint8_t *in,
                       uint8_t *out, size_t i, bool encrypting)
{
    vec x = vec_from_block(counter_after(counter, i)) ^ first_key(keys);
    aes_all_but_last(&x, 1, keys, FORWARD);
    const vec input = load_lone(in + i * AES_BLOCK_BYTES);
    x = vec_aes_last(x, last_key(keys) ^ input, FORWARD);
    block_store(out + i * AES_BLOCK_BYTES, vec_first_block(x));
    return encrypting ? input : x;
}

/* The counter's blocks wait for nothing, so the CPU runs them ahead, in the gaps of the MAC. */
INLINE void crypt_ccm(const struct aes_schedule *schedule, uint8_t *mac, const uint8_t *counter,
                      const uint8_t *in, uint8_t *out, size_t blocks, bool encrypting)
{
    const struct aes_keys keys = aes_keys_of(schedule);
    const vec last = last_key(&keys), joint = last ^ first_key(&keys);
    vec x = vec_barrier(first_key(&keys) ^ count_block(&keys, counter, in, out, 0, encrypting));
    x = vec_aes_first(x ^ load_lone(mac), FORWARD);
    for (size_t i = 1;; i++) {
        aes_after_first(&x, 1, &keys, FORWARD);
        if (i == blocks)
            break;
        x = vec_aes_last_and_first(x, joint ^ count_block(&keys, counter, in, out, i, encrypting));
    }
    block_store(mac, vec_first_block(vec_aes_last(x, last, FORWARD)));
}
