#include "trial.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/evp.h>

#include "policy.h"
#include "survey.h"
#include "text.h"

struct trial {
    struct host_config config;
    bool needs_gcm, allows_warnings;
};

static const char *lacking(const struct survey *survey)
{
    if (survey->rejection)
        return format("OpenSSL stops partway through it (%s)", survey->rejection);
    if (survey->random.error)
        return format("the random generator fails (%s)", survey->random.error);
    if (!can_fetch("AES-256-GCM", NULL) || !EVP_KEYMGMT_fetch(NULL, "RSA", NULL))
        return "OpenSSL has no AES-GCM or no RSA";
    return NULL;
}

static const char *with_the_module(const struct trial *trial)
{
    struct survey survey;
    take_survey(&survey, trial->config);
    struct problem problem = diagnose(&survey);
    if (problem.id && (trial->needs_gcm || !same(problem.id, "not-offered")))
        return problem.cause;
    for (size_t i = 0; i < survey.count; i++)
        if (survey.services[i].kernel && survey.services[i].error)
            return format("%s fails (%s)", survey.services[i].algorithm, survey.services[i].error);
    if (lacking(&survey))
        return lacking(&survey);

    const struct problem *amiss = warnings(&survey);
    if (trial->allows_warnings)
        print_warnings(amiss);
    for (; amiss->id && !trial->allows_warnings; amiss++)
        if (same(amiss->id, "weak-preference"))
            return amiss->cause;
    return NULL;
}

static const char *without_the_module(const struct trial *trial)
{
    const struct host_config *config = &trial->config;
    const char *section =
        host_provider_section(config, host_value(config, "default", "openssl_conf"), "tranche");
    const char *text =
        format("%s\n\n%s\nmodule = /dev/null/gone\n", config->text, heading(section));
    struct survey survey;
    take_survey(&survey, host_config_of(config->path, text));
    const char *lack = lacking(&survey);
    return lack ? format("if the module were removed, %s", lack) : NULL;
}

/* A process can load only one config, and a bad module may crash it. */
static const char *in_a_child(const char *(*check)(const struct trial *), const struct trial *trial)
{
    int ends[2], status;
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        fail("cannot start a trial: %m");
    if (child == 0) {
        const char *objection = check(trial);
        _exit(dprintf(ends[1], "%s\n", objection ? objection : "") < 0);
    }
    close(ends[1]);
    FILE *answers = fdopen(ends[0], "r");
    char *answer = NULL;
    ssize_t len = answers ? getdelim(&answer, &(size_t){0}, '\0', answers) : -1;
    waitpid(child, &status, 0);
    if (answers)
        fclose(answers);
    const char *objection = len <= 0   ? "a program that loads it crashes"
                            : len == 1 ? NULL
                                       : format("%.*s", (int)len - 1, answer);
    free(answer);
    return objection;
}

const char *objection_to(const char *text, const struct host_config *base, bool needs_gcm,
                         bool allows_warnings)
{
    struct trial trial = {host_config_of(base->path, text), needs_gcm, allows_warnings};
    if (trial.config.error)
        return trial.config.error;
    const CONF_VALUE *line = changed_setting(&trial.config, base);
    if (line)
        return format("`%s = %s` in [%s] would be lost", line->name, line->value, line->section);
    line = hidden_from_old_openssl(&trial.config, base);
    if (line)
        return format("OpenSSL 1.1.1 would not reach `%s = %s`", line->name, line->value);
    const char *objection = in_a_child(with_the_module, &trial);
    return objection ? objection : in_a_child(without_the_module, &trial);
}
