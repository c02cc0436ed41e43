#include "task.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096 };

size_t number_after(const char *prefix, const char *name)
{
    size_t len = strlen(prefix);
    return strncmp(name, prefix, len) == 0 ? strtoul(name + len, NULL, 10) : 0;
}

void *allocate(size_t len)
{
    void *memory = aligned_alloc(PAGE, (len / PAGE + 1) * PAGE);
    if (!memory)
        fail("cannot allocate %zu bytes", len);
    return memset(memory, 0, len);
}

uint8_t *test_data(size_t len, size_t offset)
{
    uint8_t *data = (uint8_t *)allocate(offset + len) + offset;
    for (size_t i = 0; i < len; i++)
        data[i] = (uint8_t)((i + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 56);
    return data;
}
