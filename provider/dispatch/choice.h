/* Which rows of the catalogue the `algorithms` key chooses. */
#pragma once

#include "catalogue.h"

struct choice {
    bool ciphers[MAX_CIPHERS], digests[DIGEST_COUNT];
    bool has_usual_ciphers; /* Nothing that is offered by default has been left out. */
};

/*
 * `list` is the key's value, such as "GCM, sha256", or NULL. Each unknown name gets one line on
 * `complaints`. A list with no known name means "default".
 */
void make_choice(struct choice *choice, const char *list, cpu_features features, unsigned release,
                 FILE *complaints);
