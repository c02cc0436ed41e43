#include "inspect.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "survey.h"
#include "text.h"

/* With MAX_SLOTS, these bound the work that a hostile process can cause. */
enum { MAX_REGIONS = 32, MAX_REGION_BYTES = 1 << 20, MAX_SHARDS = 16 * COUNT_SHARDS };

struct region {
    uint64_t start, end;
};

/* The writable mappings of the modules' files. */
struct regions {
    struct region each[MAX_REGIONS];
    size_t count;
};

/* A line reads "START-END PERMISSIONS OFFSET DEVICE INODE PATH", and perhaps " (deleted)". */
static void note_mapping(struct inspection *found, struct regions *regions, char *line)
{
    char *path = strchr(line, '/'), *deleted = strstr(line, " (deleted)\n"), *rest;
    if (!path)
        return;
    *(deleted ? deleted : strchrnul(line, '\n')) = '\0';
    const char *name = strrchr(line, '/') + 1;
    if (fnmatch("tranche*.so*", name, 0) != 0)
        return;

    struct region region = {.start = strtoull(line, &rest, 16)};
    region.end = strtoull(rest + 1, &rest, 16);
    if (strncmp(rest, " rw", 3) == 0 && regions->count < MAX_REGIONS)
        regions->each[regions->count++] = region;
    if (strncmp(rest, " r-xp", 5) == 0 && !(found->module && strstr(name, "engine"))) {
        found->module = format("%s", path);
        found->replaced = deleted != NULL;
    }
}

static bool peek(int memory, uint64_t address, void *out, size_t len)
{
    return address <= INT64_MAX && pread(memory, out, len, (off_t)address) == (ssize_t)len;
}

/* The first of a row's names, or NULL if no name is there. It may end a mapping. */
static const char *peek_name(int memory, uint64_t address)
{
    char names[NAME_BYTES + 1] = "";
    if (address > INT64_MAX || pread(memory, names, NAME_BYTES, (off_t)address) <= 0)
        return NULL;
    size_t len = strspn(names, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-");
    bool ends = len < NAME_BYTES && (names[len] == ':' || !names[len]);
    return len && ends ? report_name(names) : NULL;
}

static uint64_t saturating_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static bool add_work(struct inspection *found, struct work work)
{
    for (struct work *each = found->served; each < found->served + found->count; each++)
        if (each->kind == work.kind &&
            (work.kind == GENERATOR_WORK || same(each->algorithm, work.algorithm))) {
            each->amount = saturating_sum(each->amount, work.amount);
            return true;
        }
    if (found->count == MAX_SLOTS)
        return false;
    found->served[found->count++] = work;
    return true;
}

static bool add_counts(struct inspection *found, int memory, const struct counts_header *header)
{
    if (header->shards > MAX_SHARDS || header->slots > MAX_SLOTS ||
        header->first_digest_slot > header->generator_slot ||
        header->generator_slot >= header->slots)
        return false;
    if (!header->amounts)
        return true;

    uint64_t totals[MAX_SLOTS] = {0}, row[MAX_SLOTS];
    const size_t row_bytes = header->slots * sizeof row[0];
    for (size_t shard = 0; shard < header->shards; shard++) {
        if (!peek(memory, header->amounts + shard * row_bytes, row, row_bytes))
            return false;
        for (size_t slot = 0; slot < header->slots; slot++)
            totals[slot] = saturating_sum(totals[slot], row[slot]);
    }

    /* A slot gets its name before its first amount, so the names are read last. */
    if (!peek(memory, header->names, row, row_bytes))
        return false;
    for (size_t slot = 0; slot <= header->generator_slot; slot++) {
        if (!totals[slot])
            continue;
        struct work work = {.algorithm = peek_name(memory, row[slot]), .amount = totals[slot]};
        work.kind = slot < header->first_digest_slot ? CIPHER_WORK
                    : slot < header->generator_slot  ? DIGEST_WORK
                                                     : GENERATOR_WORK;
        if (!work.algorithm || !add_work(found, work))
            return false;
    }
    return true;
}

static bool find_header(struct counts_header *header, int memory, struct region region)
{
    for (uint64_t at = region.start; at < region.end && at - region.start < MAX_REGION_BYTES;
         at += _Alignof(struct counts_header))
        if (peek(memory, at, header, sizeof *header) &&
            memcmp(header->magic, COUNTS_MAGIC, sizeof header->magic) == 0)
            return true;
    return false;
}

static enum finding read_counts(struct inspection *found, int memory, const struct regions *regions)
{
    enum finding finding = NO_COUNTS;
    for (size_t i = 0; i < regions->count; i++) {
        struct counts_header header;
        if (!find_header(&header, memory, regions->each[i]))
            continue;
        if (!add_counts(found, memory, &header)) {
            found->count = 0;
            return BAD_COUNTS;
        }
        finding = COUNTS_READ;
    }
    return finding;
}

static void note_refusal(struct inspection *found)
{
    found->error = errno;
    found->finding = errno == ENOENT || errno == ESRCH ? NO_PROCESS : NOT_PERMITTED;
}

void inspect_process(struct inspection *found, long pid)
{
    *found = (struct inspection){.finding = NOT_LOADED};
    FILE *maps = fopen(format("/proc/%ld/maps", pid), "re");
    if (!maps) {
        note_refusal(found);
        return;
    }
    struct regions regions = {0};
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, maps) > 0;)
        note_mapping(found, &regions, line);
    free(line);
    fclose(maps);
    if (!found->module)
        return;

    int memory = open(format("/proc/%ld/mem", pid), O_RDONLY | O_CLOEXEC);
    if (memory < 0) {
        note_refusal(found);
        return;
    }
    found->finding = read_counts(found, memory, &regions);
    close(memory);
}
