/*
 * A kernel has two parts, which are built apart because they want vectors of different widths. The
 * sliced part has the entry points and works on batches. The lone part sets keys and works on one
 * block at a time. Both use the same version of the S-box.
 */
#pragma once

#include "base/secret.h"
#include "block/block.h"

/* Camellia and ARIA both have this many bytes of round keys at most. */
enum { SCHEDULE_BYTES = 272 };

/*
 * Each cipher is its own inverse with other round keys, so only set_key() knows the direction.
 * The keys include the S-boxes' constants, and are followed by zeros.
 */
struct schedule {
    block for_lone[SCHEDULE_BYTES / 8];
    uint8_t for_sliced[SCHEDULE_BYTES];
    size_t rounds;
};

/* The work in which blocks are independent. E is the cipher, and c the input's previous block. */
enum work {
    WORK_ECB, /* out = E(in) */
    WORK_CTR, /* out = E(counter) ^ in */
    WORK_CBC, /* out = E(in) ^ c */
    WORK_CFB, /* out = E(c) ^ in */
};

struct job {
    enum work work;
    const uint8_t *counter; /* That of block 0. */
    uint8_t *iv;            /* The block before the first that is still to do. */
    const uint8_t *in;
    uint8_t *out;
};

/* These are WORKERs, so their caller scrubs. */
struct lone_ops {
    stack_mark (*set_key)(struct schedule *schedule, const uint8_t *key, size_t key_len,
                          enum direction direction);
    stack_mark (*chain)(const struct schedule *schedule, enum chain chain, uint8_t *iv,
                        const uint8_t *in, uint8_t *out, size_t count);
    /* Does the job's blocks from `first` up to `end`. */
    stack_mark (*run)(const struct schedule *schedule, const struct job *job, size_t first,
                      size_t end);
};
