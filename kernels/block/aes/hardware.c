/* AES on the CPU's instructions, at any vector width. */
#include "block/aes/round_cache.h"
#include "block/chain.h"

enum {
    BATCH_BYTES = AES_WAYS * VEC_BYTES,
    BATCH_BLOCKS = AES_WAYS * VEC_BLOCKS,
    MIN_CACHED_BLOCKS = 512, /* Fewer do not repay filling and wiping a round_cache. */
};

/* What a loop carries from one batch to the next. */
struct carry {
    struct counters counters;
    vec value; /* CBC's ciphertext, or GCM-SIV's counters. */
};

/* Sixteen registers cannot hold the carry too, and secrets do not belong on the stack. */
struct aes_state {
    struct aes_schedule schedule;
#if VEC_REGISTERS < 32
    struct carry carry;
#endif
};

INLINE struct carry *carry_of(struct aes_state *state, struct carry *in_registers)
{
#if VEC_REGISTERS < 32
    in_registers = &state->carry;
#endif
    (void)state;
    return in_registers;
}

WORKER stack_mark set_encrypt_key_worker(struct aes_schedule *schedule, const uint8_t *key,
                                         size_t key_len)
{
    expand_key(schedule, key, key_len);
    return stack_mark_here();
}

/* The equivalent inverse cipher of FIPS 197, section 5.3.5. */
WORKER stack_mark invert_schedule_worker(struct aes_schedule *schedule)
{
    block *keys = schedule->round_keys;
    for (size_t round = 1; round < schedule->rounds; round++)
        keys[round] = block_inverse_mix_columns(keys[round]);
    for (size_t low = 0, high = schedule->rounds; low < high; low++, high--) {
        block swapped = keys[low];
        keys[low] = keys[high];
        keys[high] = swapped;
    }
    return stack_mark_here();
}

/* The modes whose blocks are independent. They differ only in what goes in and is XORed after. */
enum mode { CTR, CTR_LE, ECB_ENCRYPT, ECB_DECRYPT, CBC_DECRYPT };

/* A whole vector, or the last blocks. A lone block avoids the masked moves, which can stall. */
INLINE vec load_piece(const uint8_t *bytes, size_t len)
{
    return len == VEC_BYTES         ? vec_load(bytes)
           : len == AES_BLOCK_BYTES ? vec_from_block(block_load(bytes))
                                    : vec_load_partial(bytes, len);
}

INLINE void store_piece(uint8_t *bytes, vec x, size_t len)
{
    if (len == VEC_BYTES)
        vec_store(bytes, x);
    else if (len == AES_BLOCK_BYTES)
        block_store(bytes, vec_first_block(x));
    else
        vec_store_partial(bytes, x, len);
}

INLINE void crypt_vectors(enum mode mode, const struct aes_keys *keys, struct carry *carry,
                          size_t ways, const uint8_t *in, uint8_t *out, size_t piece)
{
    const enum direction direction = mode == ECB_DECRYPT || mode == CBC_DECRYPT ? INVERSE : FORWARD;
    vec x[AES_WAYS];
    if (mode == CTR) {
        take_counters(x, ways, &carry->counters);
    } else if (mode == CTR_LE) {
        vec counter = carry->value;
        UNROLL
        for (size_t i = 0; i < ways; i++) {
            x[i] = counter ^ first_key(keys);
            counter = vec_barrier((vec)((vec32)counter + (vec32)vec_repeat(VEC_BLOCKS, 0)));
        }
        carry->value = counter;
    } else {
        UNROLL
        for (size_t i = 0; i < ways; i++)
            x[i] = load_piece(in + i * VEC_BYTES, piece) ^ first_key(keys);
    }
    aes_all_but_last(x, ways, keys, direction);
    vec last = last_key(keys);
    UNROLL
    for (size_t i = 0; i < ways; i++) {
        vec input = load_piece(in + i * VEC_BYTES, piece);
        vec addend = mode == CTR || mode == CTR_LE ? input
                     : mode == CBC_DECRYPT         ? vec_previous_blocks(carry->value, input)
                                                   : (vec){0};
        if (mode == CBC_DECRYPT)
            carry->value = input;
        store_piece(out + i * VEC_BYTES, vec_aes_last(x[i], last ^ addend, direction), piece);
    }
}

/*
 * `start` is the counter or the IV. The vectors after the last batch go one at a time, and the CPU
 * overlaps them by itself.
 */
INLINE void crypt_blocks(enum mode mode, struct aes_state *state, block start, uint32_t skip,
                         const uint8_t *in, uint8_t *out, size_t blocks)
{
    struct aes_keys keys = aes_keys_of(&state->schedule);
    struct carry local, *carry = carry_of(state, &local);
    if (mode == CTR)
        carry->counters = counters_from(start, skip, first_key(&keys));
    else if (mode == CTR_LE)
        carry->value = (vec)((vec32)vec_broadcast(start) +
                             (vec32)(vec_lane_numbers() & vec_repeat(UINT32_MAX, 0)));
    else if (mode == CBC_DECRYPT)
        carry->value = vec_broadcast(start);
    size_t len = blocks * AES_BLOCK_BYTES;
    if (len >= BATCH_BYTES) {
        for (; len >= BATCH_BYTES; len -= BATCH_BYTES, in += BATCH_BYTES, out += BATCH_BYTES)
            crypt_vectors(mode, &keys, carry, AES_WAYS, in, out, VEC_BYTES);
        reload_keys(&keys);
    }
    for (; len >= VEC_BYTES; len -= VEC_BYTES, in += VEC_BYTES, out += VEC_BYTES)
        crypt_vectors(mode, &keys, carry, 1, in, out, VEC_BYTES);
    if (VEC_BLOCKS > 1 && len > 0)
        crypt_vectors(mode, &keys, carry, 1, in, out, VEC_BLOCKS == 2 ? AES_BLOCK_BYTES : len);
}

WORKER stack_mark ctr32_worker(struct aes_state *state, const uint8_t *counter, const uint8_t *in,
                               uint8_t *out, size_t blocks, uint32_t skip)
{
    crypt_blocks(CTR, state, block_load(counter), skip, in, out, blocks);
    return stack_mark_here();
}

/*
 * Whole batches. The count is secret, and so is the place in each 256 blocks where a lane starts
 * its next lap: every way picks its key by a mask.
 */
WORKER stack_mark cached_ctr32_worker(const struct aes_schedule *schedule, const uint8_t *counter,
                                      const uint8_t *in, uint8_t *out, size_t blocks)
{
    const block start = block_load(counter);
    const struct aes_keys keys = aes_keys_of(schedule);
    struct round_cache cache;
    fill_cache(&cache, start, 0, schedule);
    struct counters counters = counters_from(start, 0, first_key(&keys));
    const vec32 first_lap_left = ~((diagonal(start) >> 24) + lane_offsets()) % LAP_BLOCKS;

    vec next_key = lap_key(counters, schedule);
    do {
        const vec key = next_key;
        skip_counters(&counters, LAP_BLOCKS);
        next_key = lap_key(counters, schedule);
        vec32 lap_left = first_lap_left;
        const size_t now = min_size(blocks, LAP_BLOCKS);
        const vec *columns = cache.columns, *end = columns + now / VEC_BLOCKS / COLUMNS;
        do {
            vec x[AES_WAYS];
            UNROLL
            for (size_t i = 0; i < AES_WAYS; i++) {
                vec way_key = vec_select_below32(lap_left, i * VEC_BLOCKS, next_key, key);
                x[i] = cached_two_rounds(columns, i, way_key);
            }
            aes_inner_rounds(x, AES_WAYS, &keys, FORWARD);
            UNROLL
            for (size_t i = 0; i < AES_WAYS; i++, in += VEC_BYTES, out += VEC_BYTES)
                vec_store(out, vec_aes_last(x[i], last_key(&keys) ^ vec_load(in), FORWARD));
            lap_left -= BATCH_BLOCKS;
            columns += AES_WAYS / COLUMNS;
        } while (columns != end);
        blocks -= now;
    } while (blocks > 0);
    return stack_mark_here();
}

WORKER stack_mark ctr32_le_worker(struct aes_state *state, const uint8_t *counter,
                                  const uint8_t *in, uint8_t *out, size_t blocks)
{
    crypt_blocks(CTR_LE, state, block_load(counter), 0, in, out, blocks);
    return stack_mark_here();
}

WORKER stack_mark ecb_encrypt_worker(struct aes_state *state, const uint8_t *in, uint8_t *out,
                                     size_t blocks)
{
    crypt_blocks(ECB_ENCRYPT, state, (block){0}, 0, in, out, blocks);
    return stack_mark_here();
}

WORKER stack_mark ecb_decrypt_worker(struct aes_state *state, const uint8_t *in, uint8_t *out,
                                     size_t blocks)
{
    crypt_blocks(ECB_DECRYPT, state, (block){0}, 0, in, out, blocks);
    return stack_mark_here();
}

INLINE block encrypt_block(const void *keys, block x)
{
    return vec_first_block(aes_encrypt_vec(vec_from_block(x), keys));
}

WORKER stack_mark chain_worker(struct aes_state *state, enum chain chain, uint8_t *iv,
                               const uint8_t *in, uint8_t *out, size_t count)
{
    const struct aes_keys keys = aes_keys_of(&state->schedule);
    if (chain == CHAIN_CBC)
        run_chain(&keys, AES_BLOCK_BYTES, CHAIN_CBC, iv, in, out, count);
    else
        run_chain(&keys, AES_BLOCK_BYTES, chain, iv, in, out, count);
    return stack_mark_here();
}

WORKER stack_mark cbc_decrypt_worker(struct aes_state *state, uint8_t *iv, const uint8_t *in,
                                     uint8_t *out, size_t blocks)
{
    block previous = block_load(iv);
    block_store(iv, block_load(in + (blocks - 1) * AES_BLOCK_BYTES));
    crypt_blocks(CBC_DECRYPT, state, previous, 0, in, out, blocks);
    return stack_mark_here();
}

static void set_key(void *state, const uint8_t *key, size_t key_len, enum direction direction)
{
    scrub(set_encrypt_key_worker(state, key, key_len));
    if (direction == INVERSE)
        scrub(invert_schedule_worker(state));
}

OUT_OF_LINE void long_ctr32(struct aes_state *state, const uint8_t counter[16], const uint8_t *in,
                            uint8_t *out, size_t blocks)
{
    const size_t rest = blocks % BATCH_BLOCKS, whole = blocks - rest,
                 done = whole * AES_BLOCK_BYTES;
    stack_mark mark = cached_ctr32_worker(&state->schedule, counter, in, out, whole);
    if (rest > 0)
        mark = stack_mark_deeper(
            mark, ctr32_worker(state, counter, in + done, out + done, rest, (uint32_t)whole));
    scrub(mark);
}

static void ctr32(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                  size_t blocks)
{
    if (VEC_AES_IS_SCARCE && blocks >= MIN_CACHED_BLOCKS)
        long_ctr32(state, counter, in, out, blocks);
    else
        scrub(ctr32_worker(state, counter, in, out, blocks, 0));
}

static void ctr32_le(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                     size_t blocks)
{
    scrub(ctr32_le_worker(state, counter, in, out, blocks));
}

static void ecb_encrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    scrub(ecb_encrypt_worker(state, in, out, blocks));
}

static void ecb_decrypt(void *state, const uint8_t *in, uint8_t *out, size_t blocks)
{
    scrub(ecb_decrypt_worker(state, in, out, blocks));
}

static void chain(void *state, enum chain kind, uint8_t *iv, const uint8_t *in, uint8_t *out,
                  size_t count)
{
    scrub(chain_worker(state, kind, iv, in, out, count));
}

static void cbc_decrypt(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks)
{
    scrub(cbc_decrypt_worker(state, iv, in, out, blocks));
}

const struct block_ops KERNEL = {
    .block_bytes = AES_BLOCK_BYTES,
    .batch_bytes = AES_BLOCK_BYTES,
    .key_state_bytes = sizeof(struct aes_state),
    .set_key = set_key,
    .encrypt = ecb_encrypt,
    .decrypt = ecb_decrypt,
    .chain = chain,
    .ctr32 = ctr32,
    .ctr32_le = ctr32_le,
    .cbc_decrypt = cbc_decrypt,
};
