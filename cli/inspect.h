/* Looks into a running process, without stopping it. Nothing that is read from it is trusted. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "counts.h"

enum work_kind { CIPHER_WORK, DIGEST_WORK, GENERATOR_WORK };

struct work {
    const char *algorithm; /* Only letters, digits and hyphens. */
    enum work_kind kind;
    uint64_t amount; /* Never 0. See counts.h. */
};

enum finding {
    COUNTS_READ,
    NO_PROCESS,
    NOT_PERMITTED,
    NOT_LOADED,
    NO_COUNTS, /* The module is older than the counts, or keeps them in a later layout. */
    BAD_COUNTS,
};

/* It leaves room for a later module, which may know more algorithms than this command does. */
enum { MAX_SLOTS = 4 * COUNT_SLOTS };

struct inspection {
    enum finding finding;
    int error;          /* The errno behind NOT_PERMITTED. */
    const char *module; /* The provider's file, or else the engine's, or NULL. */
    bool replaced;      /* That file has since been deleted or upgraded. */
    size_t count;       /* 0 unless the counts were read. Those of several modules are added. */
    struct work served[MAX_SLOTS];
};

void inspect_process(struct inspection *found, long pid);
