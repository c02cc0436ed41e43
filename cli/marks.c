#include "marks.h"

#include <ctype.h>
#include <string.h>

#include "text.h"

#define MARK "# tranche enable"

enum { ORDINARY = FILE_CREATED + 1, UNMARKED };
enum { MARK_COLUMN = 60 };

static const char *const marks[] = {
    [AS_IT_WAS] = MARK ": end",
    [LINE_ENDED] = MARK ": end (added a newline)",
    [FILE_CREATED] = MARK ": end (made this file)",
    [ORDINARY] = MARK,
};

struct line {
    const char *start;
    int len;  /* With its ending. */
    int body; /* The length before the mark and the blanks around it. */
    int mark; /* An index into `marks`, or UNMARKED. */
};

int byte_order_mark(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static int trimmed(const char *start, int len)
{
    while (len && isspace((unsigned char)start[len - 1]))
        len--;
    return len;
}

static bool next_line(const char **text, struct line *line)
{
    const char *start = *text, *end = strchrnul(start, '\n');
    *text = end + (*end != '\0');
    *line = (struct line){start, (int)(*text - start), trimmed(start, (int)(end - start)), 0};
    for (; line->mark < UNMARKED; line->mark++) {
        int len = (int)strlen(marks[line->mark]), rest = line->body - len;
        if (rest > 0 && memcmp(start + rest, marks[line->mark], (size_t)len) == 0) {
            line->body = trimmed(start, rest);
            break;
        }
    }
    return line->len > 0;
}

const char *marked_block(const char *lines, const char *heading, enum preparation preparation)
{
    const char *block = preparation == LINE_ENDED ? "\n" : "";
    for (struct line line; next_line(&lines, &line);)
        if (line.body)
            block = format("%s%-*.*s " MARK "\n", block, MARK_COLUMN, line.body, line.start);
    return format("%s%-*s %s\n", block, MARK_COLUMN, heading, marks[preparation]);
}

/* An administrator's line within a block must stay in its section, so its heading is kept too. */
const char *without_marked_lines(const char *text)
{
    char *result = format("%s\n", text), *out = result + byte_order_mark(text),
         *added_newline = NULL;
    text += byte_order_mark(text);
    struct line owed = {0}; /* The heading that the next setting needs. */
    bool within = false, section_changed = false, created = false;
    char *block_start = out;
    for (struct line line; next_line(&text, &line);) {
        const char first = line.start[strspn(line.start, " \t\r")];
        if (line.mark == UNMARKED) {
            const bool is_setting = first && !strchr("[#\n", first);
            if (is_setting && owed.start) {
                out = mempcpy(out, owed.start, (size_t)owed.body);
                *out++ = '\n';
            }
            if (is_setting || first == '[') {
                section_changed |= within && (owed.start || first == '[');
                owed.start = NULL;
            }
            out = mempcpy(out, line.start, (size_t)line.len);
            continue;
        }
        if (!within)
            block_start = out;
        within = line.mark == ORDINARY;
        if (first == '[')
            owed = within || section_changed ? line : (struct line){0};
        section_changed &= within;
        created |= line.mark == FILE_CREATED;
        if (line.mark == LINE_ENDED)
            added_newline = block_start;
    }
    if (out == added_newline && out > result)
        out--;
    *out = '\0';
    return created && !*result ? NULL : result;
}

void print_marked_lines(const char *prefix, const char *text)
{
    text += byte_order_mark(text);
    for (struct line line; next_line(&text, &line);)
        if (line.mark != UNMARKED)
            printf("%s%.*s\n", prefix, trimmed(line.start, line.len), line.start);
}
