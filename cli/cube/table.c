#include "table.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n\v\f"

struct parser {
    const char *at;
    struct parse_error *error;
};

__attribute__((format(printf, 2, 3))) static bool reject(struct parse_error *error,
                                                         const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(error->cause, sizeof error->cause, format, values);
    va_end(values);
    return false;
}

/* Skips blanks, and gives the next character. A comment is the end of the line. */
static char peek(struct parser *p)
{
    p->at += strspn(p->at, BLANKS);
    return *p->at == '#' ? '\0' : *p->at;
}

/* Takes one of the given characters, if it comes next. */
static bool take(struct parser *p, const char *choices)
{
    bool found = peek(p) && strchr(choices, *p->at);
    p->at += found;
    return found;
}

/* Takes a sequence of bytes, such as a character in UTF-8, if it comes next. */
static bool take_text(struct parser *p, const char *text)
{
    bool found = peek(p) && strncmp(p->at, text, strlen(text)) == 0;
    p->at += found ? strlen(text) : 0;
    return found;
}

static bool expected(struct parser *p, const char *what)
{
    if (!peek(p))
        return reject(p->error, "expected %s, found nothing more", what);
    int len = 0;
    while (len < 24 && isgraph((unsigned char)p->at[len]))
        len++;
    if (len == 0)
        return reject(p->error, "expected %s, found the byte 0x%02x", what, (unsigned char)*p->at);
    return reject(p->error, "expected %s, found \"%.*s\"", what, len, p->at);
}

static bool parse_number(struct parser *p, const char *what, uint32_t most, uint32_t *number)
{
    if (!isdigit((unsigned char)peek(p)))
        return expected(p, what);
    char *end;
    unsigned long long value = strtoull(p->at, &end, 10);
    if (value > most)
        return reject(p->error, "%s is from 0 to %" PRIu32 ", not %.*s", what, most,
                      end - p->at < 24 ? (int)(end - p->at) : 24, p->at);
    p->at = end;
    *number = (uint32_t)value;
    return true;
}

static bool parse_index(struct parser *p, const char *what, struct bits *set)
{
    uint32_t index = 0;
    if (!parse_number(p, what, BITS - 1, &index))
        return false;
    if (bits_has(*set, index))
        return reject(p->error, "%" PRIu32 " appears twice as %s", index, what);
    bits_flip(set, index);
    return true;
}

/* Papers print a cube in braces, and programs in brackets. */
static bool parse_cube(struct parser *p, struct bits *cube)
{
    bool enclosed = take(p, "{[(");
    do {
        if (!parse_index(p, "a cube index", cube))
            return false;
    } while (take(p, ","));
    return !enclosed || take(p, "}])") || expected(p, "a comma or a closing bracket");
}

static bool parse_superpoly(struct parser *p, struct row *row)
{
    const char *term_end;
    do {
        if (take(p, "xX")) {
            take(p, "_");
            if (!parse_index(p, "a key bit", &row->variables))
                return false;
        } else if ((peek(p) == '0' || peek(p) == '1') && !isdigit((unsigned char)p->at[1])) {
            row->constant ^= *p->at++ == '1';
        } else {
            return expected(p, "a superpoly such as 1+x0+x9");
        }
        term_end = p->at;
    } while (take(p, "+^") || take_text(p, "⊕"));

    /* A product must not pass for a linear term and a further column. */
    char next = peek(p);
    bool variable = tolower((unsigned char)next) == 'x' &&
                    isdigit((unsigned char)p->at[p->at[1] == '_' ? 2 : 1]);
    if (variable || take(p, "*&") || take_text(p, "·"))
        return reject(p->error, "the superpoly has a product, and must be linear");
    return !next || p->at > term_end || expected(p, "a + or the end of the superpoly");
}

static bool parse_row(struct parser *p, struct row *row)
{
    return parse_number(p, "an output index", UINT32_MAX, &row->output) &&
           parse_cube(p, &row->cube) && parse_superpoly(p, row);
}

bool cube_parse(const char *text, struct bits *cube, struct parse_error *error)
{
    struct parser p = {text, error};
    *cube = (struct bits){0};
    return parse_cube(&p, cube) && (!peek(&p) || expected(&p, "a comma"));
}

static bool add_line(struct table *table, const char *line, struct parse_error *error)
{
    struct parser p = {line, error};
    struct row row = {.line = error->line};
    take_text(&p, "\xef\xbb\xbf"); /* A byte order mark. */
    if (!peek(&p))
        return true;
    if (!parse_row(&p, &row))
        return false;
    if (table->count == MOST_ROWS)
        return reject(error, "a table has at most %d rows", MOST_ROWS);
    /* The room doubles whenever the count reaches a power of two. */
    if ((table->count & (table->count - 1)) == 0) {
        struct row *rows = reallocarray(table->rows, 2 * table->count + 1, sizeof row);
        if (!rows)
            return reject(error, "%s", strerror(errno));
        table->rows = rows;
    }
    table->rows[table->count++] = row;
    return true;
}

/* Reads up to LF, CRLF, CR or the end of the file. */
static bool read_line(FILE *file, char line[MOST_LINE_BYTES + 1], struct parse_error *error)
{
    size_t len = 0;
    int c;
    while ((c = getc(file)) != EOF && c != '\n' && c != '\r') {
        if (c == '\0')
            return reject(error, "found a NUL byte: a table is ASCII or UTF-8 text, not UTF-16");
        if (len == MOST_LINE_BYTES)
            return reject(error, "a line has at most %d bytes", MOST_LINE_BYTES);
        line[len++] = (char)c;
    }
    line[len] = '\0';
    if (c == '\r' && (c = getc(file)) != '\n')
        ungetc(c, file);
    return true;
}

static bool at_end(FILE *file)
{
    return ungetc(getc(file), file) == EOF;
}

bool table_read(FILE *file, struct table *table, struct parse_error *error)
{
    char line[MOST_LINE_BYTES + 1];
    bool good = true;
    *table = (struct table){0};
    error->line = 0;
    while (good && !at_end(file)) {
        /* Blank lines and comments are not rows, so endless ones need a limit of their own. */
        if (++error->line > MOST_LINES)
            good = reject(error, "a table has at most %d lines", MOST_LINES);
        else
            good = read_line(file, line, error) && add_line(table, line, error);
    }
    if (good && (ferror(file) || table->count == 0)) {
        error->line = 0;
        good = reject(error, "%s", ferror(file) ? strerror(errno) : "the table has no rows");
    }
    if (!good)
        free(table->rows);
    return good;
}

void row_write(FILE *file, const struct row *row)
{
    uint8_t indices[BITS];
    fprintf(file, "%" PRIu32, row->output);
    for (unsigned i = 0, count = bits_list(row->cube, indices); i < count; i++)
        fprintf(file, "%c%u", i ? ',' : ' ', indices[i]);
    unsigned variables = bits_list(row->variables, indices);
    fputs(row->constant ? " 1" : variables ? " " : " 0", file);
    for (unsigned i = 0; i < variables; i++)
        fprintf(file, "%sx%u", i || row->constant ? "+" : "", indices[i]);
    fputc('\n', file);
}
