#include "support/support.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* SplitMix64, by Steele, Lea and Flood. */
uint64_t random_u64(void)
{
    static uint64_t state;
    if (state == 0) {
        const char *seed = getenv("TRANCHE_TEST_SEED");
        state = seed ? strtoull(seed, NULL, 0) : 1;
    }
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

size_t random_below(size_t bound)
{
    return (size_t)(random_u64() % bound);
}

void random_bytes(void *bytes, size_t len)
{
    for (size_t at = 0; at < len; at += 8) {
        uint8_t word[8];
        store_le64(word, random_u64());
        memcpy((uint8_t *)bytes + at, word, min_size(8, len - at));
    }
}

size_t from_hex(uint8_t *bytes, size_t room, const char *hex)
{
    size_t digits = strlen(hex);
    assert_int_equal(strspn(hex, "0123456789abcdefABCDEF"), digits);
    assert_true(digits % 2 == 0 && digits / 2 <= room);
    for (size_t i = 0; i < digits / 2; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return digits / 2;
}

struct guarded guarded_new(size_t at_least)
{
    size_t page = (size_t)getpagesize(), len = round_up(at_least, page);
    uint8_t *pages = mmap(NULL, len + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(pages, MAP_FAILED);
    assert_int_equal(mprotect(pages + page, len, PROT_READ | PROT_WRITE), 0);
    return (struct guarded){pages + page, pages + page + len};
}

void guarded_free(struct guarded memory)
{
    size_t page = (size_t)getpagesize();
    munmap(memory.start - page, (size_t)(memory.end - memory.start) + 2 * page);
}

FILE *open_vectors(const char *name)
{
    const char *folder = getenv("TRANCHE_VECTORS");
    if (!folder || !*folder)
        skip();
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        fail_msg("cannot open %s", path);
    return file;
}
