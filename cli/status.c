#include <stdlib.h>

#include "commands.h"
#include "stock.h"
#include "survey.h"
#include "text.h"

static const char *or_else(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

static bool stock_uses_tables(const char *name)
{
    return stock_has_tables(cipher_named(name), stock_features());
}

static const char *aes_verdict(void)
{
    if (!stock_features_are_known())
        return "This OpenSSL does not say which instructions it uses, so the count assumes none.";
    if (stock_uses_tables("AES-128-CTR"))
        return "OpenSSL's own AES indexes tables by secrets on this CPU.";
    if (stock_uses_tables("AES-128-GCM"))
        return "OpenSSL's own GHASH indexes tables by secrets on this CPU.";
    return "OpenSSL's own AES-GCM is already constant-time on this CPU.";
}

/* Of the catalogue's ciphers that this OpenSSL has, how many use tables. */
struct tally {
    unsigned ciphers, on_stock, with_tranche, now;
};

static struct tally count_tables(const struct survey *survey)
{
    struct tally tally = {0};
    for (const struct service *each = survey->services; each < survey->services + survey->count;
         each++) {
        if (!each->in_stock)
            continue;
        bool on_stock = stock_has_tables(each->cipher, stock_features());
        tally.ciphers++;
        tally.on_stock += on_stock;
        tally.with_tranche +=
            on_stock && !cipher_is_usual(each->cipher, cpu_detect(), stock_release());
        tally.now += each->tables;
    }
    return tally;
}

static void print_verdict(const struct survey *survey)
{
    struct tally tally = count_tables(survey);
    printf("On this CPU, %u of OpenSSL's ciphers index tables by secrets, of %u checked.\n",
           tally.on_stock, tally.ciphers);
    if (!survey->picks)
        printf("Tranche is not loaded. With it, %u would.\n", tally.with_tranche);
    else if (tally.now > tally.with_tranche)
        printf("With Tranche, %u would, but this config leaves %u.\n", tally.with_tranche,
               tally.now);
    else
        printf("With Tranche, %u do.\n", tally.now);
    puts(aes_verdict());
}

static void print_columns(const char *name, const char *server, const char *kernel)
{
    printf("%-20s %-23s %s\n", name, server, kernel);
}

static const char *kernel_or_note(const struct service *service)
{
    if (service->error)
        return format("fails: %s", service->error);
    return service->tables ? "(secret-indexed tables)" : service->kernel;
}

static const char *server_of(const struct service *service)
{
    return service->server;
}

/* The values that a column has among a primitive's algorithms, each with its count. Or NULL. */
static const char *summarise(const struct survey *survey, const struct primitive *primitive,
                             const char *(*column)(const struct service *))
{
    const struct service *first = survey->services, *end = first + survey->count;
    const char *summary = NULL;
    for (const struct service *each = first; each < end; each++) {
        unsigned count = 0, earlier = 0;
        for (const struct service *other = first; each->primitive == primitive && other < end;
             other++) {
            bool alike = other->primitive == primitive && same(column(other), column(each));
            count += alike;
            earlier += alike && other < each;
        }
        if (count && !earlier)
            summary =
                format("%s%s%u %s", or_else(summary, ""), summary ? ", " : "", count, column(each));
    }
    return summary;
}

static void print_algorithms(const struct survey *survey, bool all)
{
    print_columns(all ? "Algorithm" : "Algorithms", "Served by", "Kernel");
    for (size_t i = 0; i < survey->count; i++) {
        const struct service *each = &survey->services[i];
        /* The catalogue keeps each primitive's rows together. */
        bool opens_group = i == 0 || each[-1].primitive != each->primitive;
        const char *server = all           ? each->server
                             : opens_group ? summarise(survey, each->primitive, server_of)
                                           : NULL;
        if (!server)
            continue;
        const char *kernel =
            all ? kernel_or_note(each) : summarise(survey, each->primitive, kernel_or_note);
        print_columns(all ? each->algorithm : each->primitive->name, server, or_else(kernel, "-"));
    }
    const struct service *random = &survey->random;
    const char *note = kernel_or_note(random);
    print_columns("Random generator", or_else(random->server, "-"),
                  format("%s%s%s", or_else(note, ""), note ? ", in " : "", random->algorithm));
}

static void print_text(const struct survey *survey, struct problem problem, bool all)
{
    print_verdict(survey);
    printf("\nOpenSSL  %s\n", OpenSSL_version(OPENSSL_VERSION_STRING));
    printf("Config   %s\n", or_else(survey->host.path, "none"));
    printf("Module   %s\n", or_else(survey->module, "not loaded"));
    putchar('\n');
    print_algorithms(survey, all);

    if (problem.id)
        printf("\nFAILED (%s): %s.\n%s\n", problem.id, problem.cause, problem.fix);
    else
        printf("\nOK: Tranche serves AES-GCM.\n");
}

static void print_json_service(const char *before, const struct service *service)
{
    print_json_pair(format("%s{", before), "name", service->algorithm);
    print_json_pair(", ", "served_by", service->server);
    print_json_pair(", ", "kernel", service->kernel);
    print_json_pair(", ", "error", service->error);
    printf(", \"tables\": %s}", service->tables ? "true" : "false");
}

static void print_json(const struct survey *survey, struct problem problem,
                       const struct problem *amiss)
{
    printf("{\n  \"ok\": %s", problem.id ? "false" : "true");
    print_json_pair(",\n  ", "problem", problem.id);
    print_json_pair(",\n  ", "cause", problem.cause);
    print_json_pair(",\n  ", "fix", problem.fix);
    print_json_pair(",\n  ", "openssl", OpenSSL_version(OPENSSL_VERSION_STRING));
    print_json_pair(",\n  ", "config", survey->host.path);
    print_json_pair(",\n  ", "module", survey->module);
    printf(",\n  \"warnings\": [");
    for (const struct problem *warning = amiss; warning->id; warning++) {
        print_json_pair(warning == amiss ? "\n    {" : ",\n    {", "id", warning->id);
        print_json_pair(", ", "cause", warning->cause);
        print_json_pair(", ", "fix", warning->fix);
        putchar('}');
    }
    putchar(']');
    printf(",\n  \"stock_uses_tables\": %s", stock_uses_tables("AES-128-GCM") ? "true" : "false");
    struct tally tally = count_tables(survey);
    printf(",\n  \"table_ciphers\": {\"checked\": %u, \"on_stock\": %u, \"with_tranche\": %u, "
           "\"now\": %u}",
           tally.ciphers, tally.on_stock, tally.with_tranche, tally.now);
    print_json_service(",\n  \"random\": ", &survey->random);
    printf(",\n  \"algorithms\": [");
    for (size_t i = 0; i < survey->count; i++)
        print_json_service(i ? ",\n    " : "\n    ", &survey->services[i]);
    printf("\n  ]\n}\n");
}

int show_status(bool json, bool all)
{
    struct survey survey;
    take_survey(&survey, host_config_read());
    struct problem problem = diagnose(&survey);
    const struct problem *amiss = warnings(&survey);
    print_warnings(amiss);
    if (json)
        print_json(&survey, problem, amiss);
    else
        print_text(&survey, problem, all);
    return problem.id ? EXIT_FAILURE : EXIT_SUCCESS;
}
