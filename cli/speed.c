/* `tranche speed`: the default provider and Tranche, timed in turn in one process. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/provider.h>

#include "commands.h"
#include "evp_work.h"
#include "sampler.h"
#include "speed_rows.h"
#include "stock.h"
#include "survey.h"
#include "text.h"

enum { TRANCHE, STOCK, SIDES };
enum { TOTAL_MS = 4500, ROW_MS = 300, PBKDF2_ITERATIONS = 1000 };

struct result {
    const struct speed_row *row;
    double ns[SIDES]; /* For one message. 0 if that side does not offer the algorithm. */
    bool stock_has_tables;
};

/* Each side has a library context of its own, which no config touches. */
static OSSL_LIB_CTX *libraries[SIDES];

/* Tranche is loaded as the host's config has it, unless the options say otherwise. */
static const char *load_sides(const struct provider_options *options, const char **picks)
{
    struct host_config host = host_config_read();
    if (host.error)
        fail("%s", host.error);
    const char *section =
        host_provider_section(&host, host_value(&host, "default", "openssl_conf"), "tranche");
    const char *named = host_value(&host, section, "module");
    const char *module = options->module ? absolute(options->module)
                         : named         ? named
                                         : default_module;
    const char *list = options->disable ? options->disable : host_value(&host, section, "disable");
    const char *inherited = getenv("TRANCHE_DISABLE");
    if (list && setenv("TRANCHE_DISABLE", format("%s,%s", list, inherited ? inherited : ""), 1))
        fail("out of memory");

    for (size_t side = 0; side < SIDES; side++)
        REQUIRE((libraries[side] = OSSL_LIB_CTX_new()) &&
                OSSL_PROVIDER_load(libraries[side], "default"));
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(libraries[TRANCHE], module);
    *picks = provider ? picks_of(provider) : NULL;
    if (!*picks)
        fail("cannot load %s as Tranche (%s). Name it with --module.", module, openssl_reason());
    REQUIRE(EVP_set_default_properties(libraries[TRANCHE], "?provider=tranche"));
    return module;
}

/* Returns NULL unless this side's own code would do the work. */
static struct runner *prepare(const struct task *task)
{
    const bool ours = same(task->who, "tranche");
    OSSL_LIB_CTX *library = libraries[ours ? TRANCHE : STOCK];
    const char *query = ours ? "provider=tranche, tranche.borrowed!=yes" : NULL;
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library, task->algorithm, query);
    EVP_MD *md = EVP_MD_fetch(library, task->algorithm, query);
    ERR_clear_error();
    if (cipher)
        return prepare_evp_cipher(task, cipher, NULL);
    if (md && same(task->operation, "pbkdf2"))
        return prepare_kdf(task, library);
    return md ? prepare_evp_digest(task, md, NULL) : NULL;
}

/* Whatever else the machine is doing can only add to a sample. */
static double fastest(const double *samples, size_t count)
{
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, samples[i]);
    return least;
}

static size_t count_of(const struct speed_row *row)
{
    return same(row->operation, "pbkdf2") ? PBKDF2_ITERATIONS : 1;
}

static struct result time_row(const struct speed_row *row, double budget_ns)
{
    const int64_t deadline = nanoseconds(CLOCK_MONOTONIC) + (int64_t)budget_ns;
    const struct cipher_row *cipher = cipher_named(row->algorithm);
    struct result result = {
        .row = row, .stock_has_tables = cipher && stock_has_tables(cipher, stock_features())};

    struct side sides[SIDES] = {0};
    size_t count = 0;
    for (size_t i = 0; i < SIDES; i++) {
        sides[count].task = (struct task){
            .who = i == TRANCHE ? "tranche" : "stock",
            .operation = row->operation,
            .algorithm = row->algorithm,
            .fresh = cipher && cipher->mode == MODE_SIV ? "key" : "iv", /* SIV has no IV. */
            .sizes = {row->bytes},
            .size_count = 1,
            .count = count_of(row),
            .threads = 1,
        };
        count += start_side(&sides[count], prepare);
    }
    if (count == 0)
        return result;
    if (count == SIDES && sides[TRANCHE].checksum != sides[STOCK].checksum)
        fail("Tranche and OpenSSL disagree about %s. Please report it, with the CPU model.",
             row->algorithm);

    const struct schedule schedule = plan_rounds(sides, count, budget_ns);
    size_t done = 0;
    while (done < schedule.rounds && (done < MIN_ROUNDS || nanoseconds(CLOCK_MONOTONIC) < deadline))
        time_round(&schedule, done++);
    for (struct side *side = sides; side < sides + count; side++)
        result.ns[same(side->task.who, "tranche") ? TRANCHE : STOCK] = fastest(side->samples, done);
    return result;
}

static double ratio_of(const struct result *result)
{
    return result->ns[TRANCHE] > 0 ? result->ns[STOCK] / result->ns[TRANCHE] : 0;
}

static void print_columns(const char *algorithm, const char *work, const char *stock,
                          const char *ours, const char *ratio, const char *note)
{
    printf("%-20s %-15s %12s %12s %7s%s\n", algorithm, work, stock, ours, ratio, note);
}

static const char *speed_text(const struct speed_row *row, double ns)
{
    if (ns <= 0)
        return "-";
    if (count_of(row) > 1)
        return format("%.2f M/s", 1e3 * (double)count_of(row) / ns);
    const double speed = 1e3 * (double)row->bytes / ns;
    return format("%.*f MB/s", speed < 100, speed);
}

static void print_text_row(const struct result *result)
{
    const struct speed_row *row = result->row;
    const char *work = count_of(row) > 1 ? "PBKDF2 rounds"
                       : row->bytes >= 1024
                           ? format("%s %zu KiB", row->operation, row->bytes / 1024)
                           : format("%s %zu B", row->operation, row->bytes);
    const double ratio = ratio_of(result);
    print_columns(row->algorithm, work,
                  format("%s%c", speed_text(row, result->ns[STOCK]),
                         result->stock_has_tables && result->ns[STOCK] > 0 ? '*' : ' '),
                  speed_text(row, result->ns[TRANCHE]), ratio > 0 ? format("%.2fx", ratio) : "-",
                  ratio > 0 && ratio < 0.975 ? " slower" : "");
}

static void print_json_number(const char *key, double number)
{
    printf(", \"%s\": %s", key, number > 0 ? format("%.3f", number) : "null");
}

static void print_json_row(const struct result *result, bool is_first)
{
    const struct speed_row *row = result->row;
    print_json_pair(is_first ? "\n    {" : ",\n    {", "name", row->algorithm);
    print_json_pair(", ", "operation", row->operation);
    printf(", \"bytes\": %zu, \"iterations\": %zu", row->bytes, count_of(row));
    print_json_number("stock_ns", result->ns[STOCK]);
    print_json_number("tranche_ns", result->ns[TRANCHE]);
    print_json_number("ratio", ratio_of(result));
    printf(", \"stock_uses_tables\": %s}",
           result->stock_has_tables && result->ns[STOCK] > 0 ? "true" : "false");
}

int show_speed(const struct speed_row *rows, const struct provider_options *options, bool json)
{
    const char *picks, *module = load_sides(options, &picks);
    const char *version = OpenSSL_version(OPENSSL_VERSION_STRING);
    if (json) {
        print_json_pair("{\n  ", "openssl", version);
        print_json_pair(",\n  ", "module", module);
        print_json_pair(",\n  ", "kernels", picks);
        printf(",\n  \"results\": [");
    } else {
        printf("OpenSSL %s and Tranche " TRANCHE_VERSION ", on one core.\n\n", version);
        print_columns("Algorithm", "Work", "OpenSSL ", "Tranche", "Ratio", "");
    }

    size_t count = 0;
    while (rows[count].algorithm)
        count++;
    for (size_t i = 0; i < count; i++) {
        struct result result = time_row(&rows[i], 1e6 * fmin(TOTAL_MS / (double)count, ROW_MS));
        if (json)
            print_json_row(&result, i == 0);
        else
            print_text_row(&result);
        fflush(stdout);
    }
    puts(json ? "\n  ]\n}"
              : "\n* OpenSSL indexes tables by secrets here; Tranche never does. - Not offered.");
    return EXIT_SUCCESS;
}
