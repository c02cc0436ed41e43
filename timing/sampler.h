/*
 * Times a few tasks in turn, in samples short enough that most escape preemption and that
 * neighbours see the same clock speed.
 */
#pragma once

#include <pthread.h>
#include <time.h>

#include "task.h"

enum { MAX_THREADS = 2, MIN_ROUNDS = 7 };

typedef struct runner *prepare_fn(const struct task *task);

struct side {
    struct task task;
    uint64_t checksum; /* Of the first few results. Sides that do the same work agree on it. */
    double *samples;   /* Nanoseconds a step, for each round. */
    struct runner *runner;
    prepare_fn *prepare;
    pthread_barrier_t barrier;
    size_t steps; /* In one sample, on each thread. */
    void *padding;
};

struct schedule {
    struct side *sides;
    size_t count, rounds;
    clockid_t clock;
    double overhead;
};

static inline int64_t nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* The side's task must be set. Returns false if `prepare` gives no runner for it. */
bool start_side(struct side *side, prepare_fn *prepare);

/* As many rounds as fill the budget, and at least MIN_ROUNDS. */
struct schedule plan_rounds(struct side *sides, size_t count, double budget_ns);

/* Takes one sample of each side. */
void time_round(const struct schedule *schedule, size_t round);
