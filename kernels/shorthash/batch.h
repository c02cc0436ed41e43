/* Many short hashes at once. A program that never names these links none of their code. */
#pragma once

#include "shorthash/shorthash.h"

enum { SHORTHASH_BATCH = 32 }; /* Every kernel's group of inputs divides this. */

/*
 * The two halves of a kernel, which are paired to suit the CPU. Inputs, addends and digests are
 * packed, and each half rounds `count` up to its group.
 */

/* Finishes the hash from its AES permutation of `in`, XORed with addends of the inputs' size. */
typedef void shorthash_aes_half(enum shorthash hash, const uint8_t *in, const uint8_t *addends,
                                uint8_t *digests, size_t count);

/* addend = input ^ (20 or 30 rounds of SHA-256 on it) */
typedef void shorthash_sha_half(size_t rounds, const uint8_t *in, uint8_t *addends, size_t count);

/* The whole of either hybrid, in place of both halves. */
typedef void shorthash_hybrids(enum shorthash hash, const uint8_t *in, uint8_t *digests,
                               size_t count);

struct shorthash_batch_ops {
    shorthash_aes_half *aes;
    shorthash_sha_half *sha;
    shorthash_hybrids *hybrids; /* One of these two is NULL. */
    size_t group;               /* The larger of the halves' groups: a power of two. */

    /* With fewer inputs than these, shorthash_family is the quicker. None is more than `group`. */
    struct {
        size_t plain256, areion512, hybrid, md;
    } fewest;
};

extern const struct kernel_family shorthash_batch_family;

/*
 * Secret: inputs and digests, which are packed. Public: len, and count, which may be 0.
 * digests <= in, or disjoint. No call leaves a secret on the stack or in a register.
 */
void shorthash_batch(const struct shorthash_batch_ops *ops, enum shorthash hash, const uint8_t *in,
                     size_t count, uint8_t *digests);

/* Messages of len <= AREION_MD_MAX_BYTES each. They must be disjoint from digests if len < 32. */
void areion_md_batch(const struct shorthash_batch_ops *ops, const uint8_t *in, size_t len,
                     size_t count, uint8_t *digests);
