/* Keeping the counts that counts.h describes. */
#pragma once

#include "counts.h"

/* A context's part. It starts as zeros, apart from its slot. */
struct tally {
    int64_t excess; /* The bytes not yet in a shard, less COUNT_INTERVAL once `has_reported`. */
    uint16_t slot;
    bool has_reported;
};

struct tally tally_for(const struct cipher_row *row);

/* Moves the bytes so far into a shard. */
__attribute__((cold)) void report_tally(struct tally *tally);

INLINE void add_to_tally(struct tally *tally, size_t len)
{
    tally->excess += (int64_t)len;
    if (UNLIKELY(tally->excess > 0))
        report_tally(tally);
}

/* Writes shared memory only for the first of each kind. */
void note_digest(enum digest digest);

/*
 * Between these two calls, the ciphers that this thread makes are the random generator's. The first
 * returns what the second takes.
 */
size_t begin_making_generator(void);
void end_making_generator(size_t ticket);
