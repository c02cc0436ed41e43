/* The work that `tranche speed` times. */
#pragma once

#include <stddef.h>

struct speed_row {
    const char *algorithm;
    const char *operation; /* As in a `struct task`. */
    size_t bytes;          /* Of one message, or of PBKDF2's key. */
};

/* Ends in a NULL algorithm. `algorithms` has the words of that key; NULL picks the common work. */
const struct speed_row *speed_rows(const char *algorithms);
