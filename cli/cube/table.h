/* Tables of cubes, in text: one row a line, OUTPUT CUBE SUPERPOLY. */
#pragma once

#include <stdio.h>

#include "bits.h"

/* A search writes at most 80 rows, of under 600 bytes each. */
enum { MOST_LINE_BYTES = 65536, MOST_ROWS = 1000000, MOST_LINES = 10000000 };

/* The sum of one output over a cube is a linear function of the key. */
struct row {
    uint32_t output;
    struct bits cube, variables;
    bool constant;
    size_t line;
};

static inline bool superpoly_at(const struct row *row, struct bits key)
{
    return row->constant ^ bits_dot(row->variables, key);
}

struct table {
    struct row *rows; /* From malloc(). */
    size_t count;
};

struct parse_error {
    size_t line; /* From 1, or 0 if the fault is in no one line. */
    char cause[160];
};

/* Reads a table of one row or more. On failure there is nothing to free. */
bool table_read(FILE *file, struct table *table, struct parse_error *error);

/* Reads a cube alone, such as "2,13,20". */
bool cube_parse(const char *text, struct bits *cube, struct parse_error *error);

void row_write(FILE *file, const struct row *row);
