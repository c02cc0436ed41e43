#include "drop_in.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "marks.h"
#include "text.h"

/* OpenSSL's own parser says what a value comes to after `text`, and in which section it stands. */
static const CONF_VALUE *probe(const char *text, const char *value)
{
    struct host_config config =
        host_config_of("", format("%s\n\ntranche_probe = %s\n", text, value));
    STACK_OF(OPENSSL_CSTRING) *names = config.error ? NULL : NCONF_get_section_names(config.parsed);
    for (int i = 0; i < sk_OPENSSL_CSTRING_num(names); i++) {
        STACK_OF(CONF_VALUE) *lines = host_lines(&config, sk_OPENSSL_CSTRING_value(names, i));
        const CONF_VALUE *last = sk_CONF_VALUE_value(lines, sk_CONF_VALUE_num(lines) - 1);
        if (last && same(last->name, "tranche_probe"))
            return last;
    }
    return NULL;
}

const char *section_after(const char *text)
{
    const CONF_VALUE *line = probe(text, "");
    return line ? line->section : NULL;
}

/* OpenSSL takes these files, in the folder's own order. */
static const char *others_in(DIR *listing, const char *folder)
{
    const char *lines = "";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *path = format("%s/%s", folder, entry->d_name), *dot = strrchr(path, '.');
        if (same(entry->d_name, DROP_IN_NAME)) {
            const char *rest = without_marked_lines(file_text(path));
            lines = format("%s%s\n", lines, rest ? rest : "");
        } else if (dot && (strcasecmp(dot, ".cnf") == 0 || strcasecmp(dot, ".conf") == 0)) {
            lines = format("%s.include %s\n", lines, as_value(path));
        }
    }
    return lines;
}

struct drop_in find_drop_in(const char *config, const char *text)
{
    static const char directive[] = ".include";
    struct drop_in found = {0};
    const char *real = realpath(config, NULL);
    for (const char *line = text, *end; real && *line; line = end + (*end != '\0')) {
        const char *word = line + strspn(line, " \t");
        end = strchrnul(line, '\n');
        if (strncmp(word, directive, strlen(directive)) != 0)
            continue;
        word += strlen(directive);
        word += strspn(word, " \t=");
        const char *before = format("%.*s", (int)(line - text), text);
        const CONF_VALUE *named = probe(before, format("%.*s", (int)(end - word), word));
        const char *folder = named && *named->value == '/' ? realpath(named->value, NULL) : NULL;
        if (!folder || !same(folder_of(folder), folder_of(real)) ||
            strncmp(strrchr(folder, '/'), "/eng", strlen("/eng")) == 0)
            continue;
        DIR *listing = opendir(folder);
        if (!listing)
            continue;
        found = (struct drop_in){format("%s/" DROP_IN_NAME, folder), before, end,
                                 others_in(listing, folder)};
        closedir(listing);
    }
    return found;
}

struct host_config before_enabling(const struct host_config *host)
{
    if (!host->path || host->error)
        return *host;
    const char *text = without_marked_lines(host->text);
    text = text ? text : "";
    struct drop_in drop_in = find_drop_in(host->path, text);
    const char *ours = drop_in.path ? file_text(drop_in.path) : "";
    if (!same(ours, without_marked_lines(ours)))
        text = format("%s%s%s", drop_in.before, drop_in.others, drop_in.after);
    return same(text, host->text) ? *host : host_config_of(host->path, text);
}
