#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* What reading the clock twice adds to an interval, in nanoseconds. */
double clock_overhead(clockid_t clock);

/* The core's frequency in GHz over the next few microseconds. */
double core_frequency(void);

/* How core_frequency() finds it. */
const char *core_frequency_source(void);

/*
 * Times independent additions, enough to fill the core. They slow down while another hardware
 * thread shares it, which a chain of additions hardly does.
 */
double cycles_for_wide_work(double ghz);
