/* One input at a time on the AES instructions, where each hash is its own straight run of them. */
#pragma once

#include "shorthash/round_hardware.h"

#include "shorthash/single.h"

/* Defines a single_hash, which keeps the linkage that it was declared with. */
#define DEFINE_HASH(name, hash)                                         \
    WORKER stack_mark name##_worker(const uint8_t *in, uint8_t *digest) \
    {                                                                   \
        hash_by_recipe(recipes[hash], in, digest);                      \
        return stack_mark_here();                                       \
    }                                                                   \
    void name(const uint8_t *in, uint8_t *digest)                       \
    {                                                                   \
        scrub(name##_worker(in, digest));                               \
    }

typedef void single_hash(const uint8_t *in, uint8_t *digest);

/* These have no SHA rounds, so the kernels with and without SHA instructions share them. */
single_hash hardware_areion256_dm, hardware_areion512_dm, hardware_simpira256_dm;
void hardware_areion_md_compress(uint8_t chain[32], const uint8_t *data, size_t blocks);
