#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "policy.h"
#include "survey.h"
#include "text.h"

/* A reader that takes longer, such as sudo with its prompt, is not waited for. */
enum { PATIENCE_MS = 2000 };

static bool is_standard_output(const char *path)
{
    struct stat in, out;
    return path && stat(path, &in) == 0 && fstat(STDOUT_FILENO, &out) == 0 && S_ISREG(in.st_mode) &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

/* Prints a line and returns the rest. If the output is a pipe, waits until the line is taken. */
static const char *hand_over_line(const char *text)
{
    size_t len = strcspn(text, "\n") + 1;
    fwrite(text, 1, len, stdout);
    fflush(stdout);
    struct stat out;
    if (fstat(STDOUT_FILENO, &out) == 0 && S_ISFIFO(out.st_mode))
        for (int ms = 0, unread; ms < PATIENCE_MS; ms++) {
            if (ioctl(STDOUT_FILENO, FIONREAD, &unread) != 0 || !unread)
                break;
            poll(NULL, 0, 1);
        }
    return text + len;
}

/*
 * A pipe may end in the host's own file, as with `| tee "$OPENSSL_CONF"`. The first two lines are
 * comments, and by the time that a reader takes the second it has written the first.
 */
static void print_unless_it_includes_itself(const char *text, const struct host_config *host)
{
    const char *rest = hand_over_line(hand_over_line(text));
    const char *now = host->path && !is_generated(host) ? file_text(host->path) : "";
    if (!*now || strncmp(now, text, strlen(now)) != 0) {
        fputs(rest, stdout);
        return;
    }
    bool saved = strncmp(host->text, text, strlen(host->text)) != 0;
    fputs(saved ? host->text : "", stdout);
    fail("%s would include itself. %s Write to another file.", host->path,
         saved ? "Its settings have been written back."
               : "It was emptied before it could be read: restore any settings that it had.");
}

int print_config(const struct provider_options *options)
{
    struct host_config host = host_config_read();
    /* A system that has no config may be given one later. */
    if (!host.path && !getenv("OPENSSL_CONF"))
        host.path = system_config_path();
    if (is_standard_output(host.path))
        fail("%s would include itself. Write to another file, or unset OPENSSL_CONF.", host.path);
    struct extended_config extended = extend_config(&host, options);

    /* A trial load, in which the provider reports unknown names. It need not offer GCM. */
    struct survey survey;
    host.parsed = extended.parsed;
    take_survey(&survey, host);
    struct problem problem = diagnose(&survey);
    if (!survey.module && problem.id)
        fail("%s.\n%s", problem.cause, problem.fix);
    print_warnings(warnings(&survey));
    if (survey.rejection)
        fprintf(stderr, "tranche: %s.\n", problem.cause);

    print_unless_it_includes_itself(
        is_generated(&host) && !extended.differs ? host.text : extended.text, &host);
    return EXIT_SUCCESS;
}
