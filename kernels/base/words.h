/* Lists of names, as people type them in settings. */
#pragma once

#include "base/bytes.h"

#define LIST_SEPARATORS ", \t\r\n"

struct word {
    const char *start;
    size_t len;
};

/* Takes the first word off *list, which may be NULL. Returns false if there is none. */
static inline bool next_word(const char **list, const char *separators, struct word *word)
{
    if (!*list)
        return false;
    word->start = *list + strspn(*list, separators);
    word->len = strcspn(word->start, separators);
    *list = word->start + word->len;
    return word->len > 0;
}

static inline int ascii_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Ignores letter case. Not strncasecmp(): in a Turkish locale "SIMD" is not "simd". */
static inline bool same_word(struct word a, struct word b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (ascii_lower(a.start[i]) != ascii_lower(b.start[i]))
            return false;
    return true;
}

/* `names` has colons between its words. */
static inline bool word_is_among(struct word word, const char *names)
{
    for (struct word name; next_word(&names, ":", &name);)
        if (same_word(word, name))
            return true;
    return false;
}
