/* The Areion and Simpira hashes, and their hybrids with SHA-256 rounds: docs/short-hashes.md. */
#pragma once

#include "base/kernel.h"

enum shorthash {
    AREION256_DM,
    AREION512_DM,
    SIMPIRA256_DM,
    AREION_SHA256,  /* 7areion-20sha256 */
    SIMPIRA_SHA256, /* 10simpira-30sha256 */
    SHORTHASH_COUNT
};

enum {
    SHORTHASH_DIGEST_BYTES = 32,
    SHORTHASH_MAX_INPUT = 64,
    AREION_MD_BLOCK_BYTES = 32,
    AREION_MD_MAX_BYTES = (1 << 29) - 1, /* The padding counts bits in 32 bits. */
};

INLINE size_t shorthash_input_bytes(enum shorthash hash)
{
    return hash == AREION512_DM ? 64 : 32;
}

/*
 * Secret: inputs, digests and chaining values. Public: counts.
 * No call leaves a secret on the stack or in a register.
 */
struct shorthash_ops {
    /* The digest may overlap the input. */
    void (*hash[SHORTHASH_COUNT])(const uint8_t *in, uint8_t *digest);

    /* chain = Areion512-DM(block || chain) for each block. blocks > 0. */
    void (*areion_md_compress)(uint8_t chain[32], const uint8_t *data, size_t blocks);
};

extern const struct kernel_family shorthash_family;

/* Areion-MD over a stream of any lengths. It may be copied; wipe it when done. */
struct areion_md {
    const struct shorthash_ops *ops;
    uint8_t chain[SHORTHASH_DIGEST_BYTES];
    uint8_t pending[2 * AREION_MD_BLOCK_BYTES]; /* Part of a block, then zeros. */
    size_t total_bytes;
};

void areion_md_init(struct areion_md *md, const struct shorthash_ops *ops);

/* Returns false, and changes nothing, if the message would pass AREION_MD_MAX_BYTES. */
bool areion_md_update(struct areion_md *md, const uint8_t *data, size_t len);

/* The next message needs another areion_md_init(). */
void areion_md_final(struct areion_md *md, uint8_t digest[SHORTHASH_DIGEST_BYTES]);
