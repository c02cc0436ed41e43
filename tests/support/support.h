/* What every test needs: cmocka, seeded random bytes, guard pages and a walk over the kernels. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "base/kernel.h"

/* One stream for the whole program, the same on every run unless TRANCHE_TEST_SEED says otherwise.
 */
uint64_t random_u64(void);
size_t random_below(size_t bound);
void random_bytes(void *bytes, size_t len);

/* Returns the number of bytes. Fails the test on bad hex or too little room. */
size_t from_hex(uint8_t *bytes, size_t room, const char *hex);

/* Memory between two inaccessible pages: one byte too far at either end is a crash. */
struct guarded {
    uint8_t *start, *end;
};

struct guarded guarded_new(size_t at_least);
void guarded_free(struct guarded memory);

/* Opens a file of outside vectors, or skips the test if their folder was not given. */
FILE *open_vectors(const char *name);

/*
 * Runs the tests once for each kernel of the family, with its `struct kernel` as their state.
 * Returns the failures. On x86-64, a kernel that this CPU cannot run is emulated, and named so.
 * Elsewhere it is reported as skipped, as is one that TRANCHE_DISABLE rules out.
 * A program that calls this depends on `each_kernel` in the build.
 */
int run_on_each_kernel(const struct kernel_family *family, const struct CMUnitTest *tests,
                       size_t count);

static inline const void *ops_under_test(void **state)
{
    return ((const struct kernel *)*state)->ops;
}
