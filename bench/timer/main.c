/*
 * Times a few tasks in turn, in samples short enough that most escape preemption and that
 * neighbours see the same clock speed, and prints every sample as JSON. The driver does the rest.
 */
#include <inttypes.h>
#include <math.h>
#include <openssl/crypto.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "timer.h"

enum {
    MAX_SIDES = 4,
    MAX_THREADS = 2,
    CHECKED_STEPS = 2,
    MIN_ROUNDS = 7,
    SAMPLE_NS = 40 * 1000,
    LONG_ROUND_NS = 400 * 1000,
    THREADED_SAMPLE_NS = 4 * 1000 * 1000, /* Long enough to hide the waking of a thread. */
};

static const char usage[] =
    "usage: timer inventory | timer MILLISECONDS SIDE...\n"
    "  SIDE: who=NAME operation=NAME algorithm=NAME size=BYTES... [module=FILE]\n"
    "        [fresh=nothing|iv|key] [count=N] [offset=BYTES] [threads=1|2]\n"
    "        [kernel=FAMILY=NAME]\n"
    "`scripts/bench --verbose` prints the commands that it runs.";

static const struct {
    const char *name;
    struct runner *(*prepare)(const struct task *);
} contenders[] = {
    /* OpenSSL's default provider, and any other. */
    {"stock", prepare_stock},
    {"provider", prepare_provider},
    /* Called directly. */
    {"library", prepare_library},
    {"textbook", prepare_textbook},
#ifdef HAVE_PAPER
    {"paper", prepare_paper},
#endif
#ifndef OPENSSL_NO_ENGINE
    {"engine", prepare_engine},
#endif
#ifdef HAVE_IPSEC_MB
    {"ipsec-mb", prepare_ipsec_mb},
#endif
#ifdef HAVE_LIBGCRYPT
    {"libgcrypt", prepare_libgcrypt},
#endif
#ifdef HAVE_BEARSSL
    {"bearssl", prepare_bearssl},
#endif
};

struct side {
    struct task task;
    struct runner *runner;
    pthread_barrier_t barrier;
    uint64_t checksum;
    size_t steps; /* In one sample, on each thread. */
    double *samples;
    void *padding;
};

static size_t number(const char *text)
{
    char *end;
    size_t value = strtoul(text, &end, 10);
    if (end == text || *end || *text == '-')
        fail("\"%s\" is not a count", text);
    return value;
}

static void set_field(struct task *task, const char *name, const char *value)
{
    if (same(name, "who"))
        *task = (struct task){.who = value, .fresh = "nothing", .count = 1, .threads = 1};
    else if (same(name, "module"))
        task->module = value;
    else if (same(name, "kernel"))
        task->kernel = value;
    else if (same(name, "operation"))
        task->operation = value;
    else if (same(name, "algorithm"))
        task->algorithm = value;
    else if (same(name, "fresh") &&
             (same(value, "nothing") || same(value, "iv") || same(value, "key")))
        task->fresh = value;
    else if (same(name, "size") && task->size_count < MAX_SIZES)
        task->sizes[task->size_count++] = number(value);
    else if (same(name, "count"))
        task->count = number(value);
    else if (same(name, "offset"))
        task->offset = number(value);
    else if (same(name, "threads") && number(value) - 1 < MAX_THREADS)
        task->threads = number(value);
    else
        fail("unexpected %s=%s\n%s", name, value, usage);
}

static size_t parse_sides(struct side *sides, char **words)
{
    size_t count = 0;
    for (; *words; words++) {
        char *value = *words, *name = strsep(&value, "=");
        count += same(name, "who");
        if (!value || count == 0 || count > MAX_SIDES)
            fail("unexpected %s\n%s", name, usage);
        set_field(&sides[count - 1].task, name, value);
    }
    return count;
}

static struct runner *prepare(const struct task *task)
{
    if (!task->operation || !task->algorithm || !task->size_count)
        fail("%s", usage);
    for (size_t i = 0; i < COUNT_OF(contenders); i++)
        if (same(task->who, contenders[i].name))
            return contenders[i].prepare(task);
    fail("this build has no contender named %s", task->who);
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
    struct runner *runner = prepare(&side->task);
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

static void start(struct side *side)
{
    /* Where a context falls within its page can be worth a tenth, so no two runs agree on it. */
    side->padding = malloc((size_t)nanoseconds(CLOCK_MONOTONIC) % 4096);
    side->runner = prepare(&side->task);
    side->checksum = checksum(side->runner);
    if (side->task.threads > 1) {
        pthread_t thread;
        REQUIRE(pthread_barrier_init(&side->barrier, NULL, 2) == 0);
        REQUIRE(pthread_create(&thread, NULL, second_thread, side) == 0);
        pthread_barrier_wait(&side->barrier); /* prepare() is not reentrant. */
    }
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

static void print_numbers(const char *name, const double *numbers, size_t count)
{
    printf("\"%s\": [", name);
    for (size_t i = 0; i < count; i++)
        printf("%s%.3f", i ? ", " : "", numbers[i]);
    printf("]");
}

int main(int argc, char **argv)
{
    if (argc == 2 && same(argv[1], "inventory")) {
        for (size_t i = 0; i < COUNT_OF(contenders); i++)
            printf("contender %s\n", contenders[i].name);
        print_inventory();
        return EXIT_SUCCESS;
    }
    if (argc < 3)
        fail("%s", usage);
    static struct side sides[MAX_SIDES];
    double budget = 1e6 * (double)number(argv[1]);
    size_t count = parse_sides(sides, argv + 2);

    double sample_ns = SAMPLE_NS, round_ns = 0;
    for (size_t i = 0; i < count; i++) {
        start(&sides[i]);
        if (sides[i].task.threads > 1)
            sample_ns = THREADED_SAMPLE_NS;
    }
    for (size_t i = 0; i < count; i++)
        round_ns += size_samples(&sides[i], sample_ns);
    size_t rounds = (size_t)fmax(budget / round_ns, MIN_ROUNDS);
    for (size_t i = 0; i < count; i++)
        sides[i].samples = allocate(rounds * sizeof(double));

    /* Long samples do get preempted. The clock that leaves that out is too slow for short ones. */
    bool long_samples = sample_ns == SAMPLE_NS && round_ns > LONG_ROUND_NS;
    clockid_t clock = long_samples ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    double overhead = clock_overhead(clock), *ghz = allocate(rounds * sizeof *ghz);
    double *crowding = allocate(rounds * sizeof *crowding);
    for (size_t round = 0; round < rounds; round++) {
        ghz[round] = core_frequency();
        crowding[round] = cycles_for_wide_work(ghz[round]);
        for (size_t turn = 0; turn < count; turn++) {
            struct side *side = &sides[(round + turn) % count]; /* No side always goes first. */
            side->samples[round] =
                (time_sample(side, clock) - overhead) / (double)(side->steps * side->task.threads);
        }
        crowding[round] = fmax(crowding[round], cycles_for_wide_work(ghz[round]));
    }

    printf("{\"openssl\": \"%s\", \"cycles_from\": \"%s\", ",
           OpenSSL_version(OPENSSL_VERSION_STRING), core_frequency_source());
    print_numbers("ghz", ghz, rounds);
    printf(", ");
    print_numbers("crowding", crowding, rounds);
    printf(", \"sides\": [");
    for (size_t i = 0; i < count; i++) {
        printf("%s\n{\"served_by\": \"%s\", \"checksum\": \"%016" PRIx64 "\", ", i ? "," : "",
               sides[i].runner->served_by, sides[i].checksum);
        print_numbers("ns", sides[i].samples, rounds);
        printf("}");
    }
    printf("]}\n");
    return EXIT_SUCCESS;
}
