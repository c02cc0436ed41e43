/*
 * Every line that `tranche enable` writes ends in a comment that says so. Thus they can be taken
 * out again by text alone, from a file that no longer parses, and from among an administrator's.
 */
#pragma once

#include <stdbool.h>

/* What had to be done to the file before a block could be added. Its last mark records that. */
enum preparation { AS_IT_WAS, LINE_ENDED, FILE_CREATED };

/* The length of the byte-order mark that opens a text, which must stay first. Usually 0. */
int byte_order_mark(const char *text);

/* `lines`, marked, and then `heading`, which goes back to the section that they interrupted. */
const char *marked_block(const char *lines, const char *heading, enum preparation preparation);

/* The text as it would be without its blocks. NULL if the file is there only to hold them. */
const char *without_marked_lines(const char *text);

void print_marked_lines(const char *prefix, const char *text);
