/* Times a few tasks in turn, and prints every sample as JSON. The driver does the rest. */
#include <inttypes.h>
#include <math.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "sampler.h"
#include "timer.h"

enum { MAX_SIDES = 4 };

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

    for (size_t i = 0; i < count; i++)
        start_side(&sides[i], prepare);
    const struct schedule schedule = plan_rounds(sides, count, budget);
    const size_t rounds = schedule.rounds;
    double *ghz = allocate(rounds * sizeof *ghz);
    double *crowding = allocate(rounds * sizeof *crowding);
    for (size_t round = 0; round < rounds; round++) {
        ghz[round] = core_frequency();
        crowding[round] = cycles_for_wide_work(ghz[round]);
        time_round(&schedule, round);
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
