#include "sampler.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHECKED_STEPS = 2,
    SAMPLE_NS = 40 * 1000,
    LONG_ROUND_NS = 400 * 1000,
    THREADED_SAMPLE_NS = 4 * 1000 * 1000, /* Long enough to hide the waking of a thread. */
};

/* What reading the clock twice adds to an interval, in nanoseconds. */
static double clock_overhead(clockid_t clock)
{
    double least = INFINITY;
    for (int attempt = 0; attempt < 16; attempt++) {
        enum { READS = 32 };
        int64_t start = nanoseconds(clock), end = start;
        for (int i = 0; i < READS; i++)
            end = nanoseconds(clock);
        least = fmin(least, (double)(end - start) / READS);
    }
    return least;
}

static void run(struct runner *runner, size_t steps)
{
    for (size_t i = 0; i < steps; i++)
        runner->step(runner);
}

/* Allocates for itself, as a server's threads do: objects of one arena would share cache lines. */
static void *second_thread(void *argument)
{
    struct side *side = argument;
    struct runner *runner = side->prepare(&side->task);
    pthread_barrier_wait(&side->barrier);
    for (;;) {
        pthread_barrier_wait(&side->barrier);
        run(runner, side->steps);
        pthread_barrier_wait(&side->barrier);
    }
    return NULL;
}

static double time_sample(struct side *side, clockid_t clock)
{
    bool threaded = side->task.threads > 1;
    /* Brings this side's code and data back into the caches. */
    run(side->runner, side->steps > 1);
    int64_t start = nanoseconds(clock);
    if (threaded)
        pthread_barrier_wait(&side->barrier);
    run(side->runner, side->steps);
    if (threaded)
        pthread_barrier_wait(&side->barrier);
    return (double)(nanoseconds(clock) - start);
}

/* FNV-1a over the results of the first few steps. */
static uint64_t checksum(struct runner *runner)
{
    uint64_t sum = 0xcbf29ce484222325;
    for (int step = 0; step < CHECKED_STEPS; step++) {
        run(runner, 1);
        for (size_t i = 0; i < runner->result_len; i++)
            sum = (sum ^ runner->result[i]) * 0x100000001b3;
    }
    return sum;
}

bool start_side(struct side *side, prepare_fn *prepare)
{
    /* Where a context falls within its page can be worth a tenth, so no two runs agree on it. */
    side->padding = malloc((size_t)nanoseconds(CLOCK_MONOTONIC) % 4096);
    side->prepare = prepare;
    side->runner = prepare(&side->task);
    if (!side->runner)
        return false;
    side->checksum = checksum(side->runner);
    if (side->task.threads > 1) {
        pthread_t thread;
        REQUIRE(pthread_barrier_init(&side->barrier, NULL, 2) == 0);
        REQUIRE(pthread_create(&thread, NULL, second_thread, side) == 0);
        pthread_barrier_wait(&side->barrier); /* prepare() is not reentrant. */
    }
    return true;
}

/* Sets the steps in a sample so that it lasts about `wanted` ns, and returns how long it lasts. */
static double size_samples(struct side *side, double wanted)
{
    for (side->steps = 1;;) {
        clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
        double taken = fmin(time_sample(side, clock), time_sample(side, clock));
        if (taken > 0.75 * wanted)
            return taken;
        side->steps = (size_t)ceil((double)side->steps * fmin(wanted / taken, 16));
    }
}

struct schedule plan_rounds(struct side *sides, size_t count, double budget_ns)
{
    double sample_ns = SAMPLE_NS, round_ns = 0;
    for (size_t i = 0; i < count; i++)
        if (sides[i].task.threads > 1)
            sample_ns = THREADED_SAMPLE_NS;
    for (size_t i = 0; i < count; i++)
        round_ns += size_samples(&sides[i], sample_ns);
    size_t rounds = (size_t)fmax(budget_ns / round_ns, MIN_ROUNDS);
    for (size_t i = 0; i < count; i++)
        sides[i].samples = allocate(rounds * sizeof(double));

    /* Long samples do get preempted. The clock that leaves that out is too slow for short ones. */
    bool long_samples = sample_ns == SAMPLE_NS && round_ns > LONG_ROUND_NS;
    clockid_t clock = long_samples ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    return (struct schedule){sides, count, rounds, clock, clock_overhead(clock)};
}

void time_round(const struct schedule *schedule, size_t round)
{
    for (size_t turn = 0; turn < schedule->count; turn++) {
        /* No side always goes first. */
        struct side *side = &schedule->sides[(round + turn) % schedule->count];
        side->samples[round] = (time_sample(side, schedule->clock) - schedule->overhead) /
                               (double)(side->steps * side->task.threads);
    }
}
