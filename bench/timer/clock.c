#include "clock.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sampler.h"

/* Negative where the kernel or the hypervisor offers none. */
static int cycle_counter(void)
{
    static int fd;
    struct perf_event_attr cycles = {
        .size = sizeof cycles,
        .type = PERF_TYPE_HARDWARE,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    if (!fd)
        fd = (int)syscall(SYS_perf_event_open, &cycles, 0, -1, -1, 0);
    return fd;
}

static uint64_t counted_cycles(void)
{
    uint64_t count = 0;
    if (cycle_counter() >= 0)
        REQUIRE(read(cycle_counter(), &count, sizeof count) == sizeof count);
    return count;
}

/* Each addition waits one cycle for the last. Some cores would fold additions of a constant. */
static void add_in_a_chain(unsigned additions)
{
    unsigned long sum = 1;
#pragma GCC unroll 16
    for (unsigned i = 0; i < additions; i++) {
        unsigned long addend = sum;
        __asm__ volatile("" : "+r"(addend));
        sum = addend + addend;
    }
}

double core_frequency(void)
{
    enum { ADDITIONS = 1 << 16 };
    uint64_t before = counted_cycles();
    int64_t start = nanoseconds(CLOCK_MONOTONIC);
    add_in_a_chain(ADDITIONS);
    int64_t elapsed = nanoseconds(CLOCK_MONOTONIC) - start;
    uint64_t counted = counted_cycles() - before;
    return (double)(counted ? counted : ADDITIONS) / (double)elapsed;
}

double cycles_for_wide_work(double ghz)
{
    enum { STEPS = 2048, LANES = 6 };
    unsigned long sums[LANES] = {0}, addend = 1;
    int64_t start = nanoseconds(CLOCK_MONOTONIC);
#pragma GCC unroll 8
    for (unsigned i = 0; i < STEPS; i++) {
#pragma GCC unroll 6
        for (unsigned lane = 0; lane < LANES; lane++) {
            sums[lane] += addend;
            __asm__ volatile("" : "+r"(sums[lane]), "+r"(addend));
        }
    }
    return (double)(nanoseconds(CLOCK_MONOTONIC) - start) * ghz;
}

const char *core_frequency_source(void)
{
    return counted_cycles() ? "the CPU's cycle counter" : "a timed chain of one-cycle additions";
}
