/* The SHA half of a batch kernel. */
#include "shorthash/batch.h"
#include "shorthash/sha_branch.h"

#if VEC_BYTES == 8

enum { GROUP = 1 };

/* Inputs are independent, and the CPU overlaps them. */
INLINE void add_branches(size_t rounds, const uint8_t *in, uint8_t *addends)
{
    block out[2];
    sha_branch(out, in, rounds);
    block_store(addends, out[0] ^ block_load(in));
    block_store(addends + LANE_BYTES, out[1] ^ block_load(in + LANE_BYTES));
}

#else

#include "vec/block_pairs.h"

/* A set has one input in each 32-bit word. Two sets hide each other's latency. */
enum { SETS = VEC_REGISTERS / 16, SET_BYTES = 8 * VEC_BYTES, GROUP = SETS * VEC_WORDS32 };

INLINE void load_set(vec32 s[8], const uint8_t *in)
{
    vec32 words[8];
    UNROLL
    for (size_t i = 0; i < 4; i++, in += 2 * VEC_BYTES) {
        vec first = vec_load(in), second = vec_load(in + VEC_BYTES);
        vec_unzip_blocks(&first, &second);
        words[i] = (vec32)first;
        words[4 + i] = (vec32)second;
    }
    vec32_transpose(words);
    vec32_transpose(words + 4);
    UNROLL
    for (size_t i = 0; i < 8; i++)
        s[sha_word_at[i]] = words[i];
}

INLINE void store_set(uint8_t *addends, const vec32 s[8], const uint8_t *in)
{
    vec32 words[8];
    UNROLL
    for (size_t i = 0; i < 8; i++)
        words[i] = s[sha_word_at[i]];
    vec32_transpose(words);
    vec32_transpose(words + 4);
    UNROLL
    for (size_t i = 0; i < 4; i++, in += 2 * VEC_BYTES, addends += 2 * VEC_BYTES) {
        vec first = (vec)words[i], second = (vec)words[4 + i];
        vec_zip_blocks(&first, &second);
        vec_store(addends, first ^ vec_load(in));
        vec_store(addends + VEC_BYTES, second ^ vec_load(in + VEC_BYTES));
    }
}

INLINE void add_branches(size_t rounds, const uint8_t *in, uint8_t *addends)
{
    vec32 s[SETS][8];
    UNROLL
    for (size_t set = 0; set < SETS; set++)
        load_set(s[set], in + set * SET_BYTES);
    for (size_t t = 0; t < rounds; t += SHA_ROUNDS_STEP) {
        UNROLL
        for (size_t i = 0; i < SHA_ROUNDS_STEP * SETS; i++)
            sha256_round_lanes(s[i % SETS], vec32_splat(sha256_k[t + i / SETS]));
    }
    memory_barrier(in); /* Or the inputs are kept from the start, and spilled. */
    UNROLL
    for (size_t set = 0; set < SETS; set++)
        store_set(addends + set * SET_BYTES, s[set], in + set * SET_BYTES);
}

#endif

WORKER stack_mark worker(size_t rounds, const uint8_t *in, uint8_t *addends, size_t count)
{
    for (size_t at = 0; at < count * SHORTHASH_DIGEST_BYTES; at += GROUP * SHORTHASH_DIGEST_BYTES)
        add_branches(rounds, in + at, addends + at);
    return stack_mark_here();
}

shorthash_sha_half KERNEL;

void KERNEL(size_t rounds, const uint8_t *in, uint8_t *addends, size_t count)
{
    scrub(worker(rounds, in, addends, count));
}
