#include <stdlib.h>

#include "commands.h"
#include "stock.h"
#include "survey.h"
#include "text.h"

static const char *or_else(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

static const char *stock_verdict(void)
{
    if (!stock_features_are_known())
        return "This OpenSSL does not say which instructions it uses, so its own AES may use "
               "tables.";
    if (stock_uses_tables("AES-CTR"))
        return "OpenSSL's own AES indexes tables by secrets on this CPU.";
    if (stock_uses_tables("AES-GCM"))
        return "OpenSSL's own GHASH indexes tables by secrets on this CPU.";
    return "OpenSSL's own AES and GHASH are already constant-time on this CPU.";
}

static void print_row(const struct service *service)
{
    const char *note = service->tables ? "(secret-indexed tables)" : or_else(service->kernel, "-");
    if (service->error)
        note = format("fails: %s", service->error);
    printf("%-24s %-15s %s\n", service->algorithm, or_else(service->server, "-"), note);
}

static void print_text(const struct survey *survey, struct problem problem)
{
    printf("OpenSSL  %s\n", OpenSSL_version(OPENSSL_VERSION_STRING));
    printf("Config   %s\n", or_else(survey->host.path, "none"));
    printf("Module   %s\n", or_else(survey->module, "not loaded"));
    printf("\n%-24s %-15s %s\n", "Algorithm", "Served by", "Kernel");
    for (size_t i = 0; i < survey->count; i++)
        if (survey->services[i].server)
            print_row(&survey->services[i]);
    printf("\nRandom generator\n");
    print_row(&survey->random);

    printf("\n%s\n", stock_verdict());
    if (problem.id)
        printf("FAILED (%s): %s.\n%s\n", problem.id, problem.cause, problem.fix);
    else
        printf("OK: Tranche serves AES-GCM.\n");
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
    printf(",\n  \"stock_uses_tables\": %s", stock_uses_tables("AES-GCM") ? "true" : "false");
    print_json_service(",\n  \"random\": ", &survey->random);
    printf(",\n  \"algorithms\": [");
    for (size_t i = 0; i < survey->count; i++)
        print_json_service(i ? ",\n    " : "\n    ", &survey->services[i]);
    printf("\n  ]\n}\n");
}

int show_status(bool json)
{
    struct survey survey;
    take_survey(&survey, host_config_read());
    struct problem problem = diagnose(&survey);
    const struct problem *amiss = warnings(&survey);
    print_warnings(amiss);
    if (json)
        print_json(&survey, problem, amiss);
    else
        print_text(&survey, problem);
    return problem.id ? EXIT_FAILURE : EXIT_SUCCESS;
}
