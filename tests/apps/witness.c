/*
 * Evidence that Tranche did a program's work. As LD_AUDIT, this sits between any OpenSSL, even one
 * linked statically, and the real tranche.so. It counts the bytes given to WITNESS_ALGORITHM in
 * WITNESS_FILE, which is shared memory, so that forks, sandboxes and re-execution lose nothing. The
 * module keeps its own counts there too.
 */
#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "counts.h"

static struct {
    _Atomic uint64_t bytes;
    uint64_t slot, generator_slot, slots; /* `slot` is the watched algorithm's. */
    char build_info[992];
    uint64_t amounts[COUNT_SHARDS * COUNT_SLOTS];
} *record;

static OSSL_provider_init_fn *real_init;
static OSSL_FUNC_cipher_update_fn *real_update, *real_cipher;
static OSSL_FUNC_digest_update_fn *real_digest_update;
static OSSL_FUNC_provider_query_operation_fn *real_query;

static int counted_update(void *ctx, unsigned char *out, size_t *written, size_t room,
                          const unsigned char *in, size_t len)
{
    record->bytes += len;
    return real_update(ctx, out, written, room, in, len);
}

static int counted_cipher(void *ctx, unsigned char *out, size_t *written, size_t room,
                          const unsigned char *in, size_t len)
{
    record->bytes += len;
    return real_cipher(ctx, out, written, room, in, len);
}

static int counted_digest_update(void *ctx, const unsigned char *in, size_t len)
{
    record->bytes += len;
    return real_digest_update(ctx, in, len);
}

enum { ROOM = 64, MOST_ALGORITHMS = 512 };
typedef void (*function)(void);

static OSSL_DISPATCH *copy_of(const OSSL_DISPATCH *table, OSSL_DISPATCH copy[ROOM])
{
    for (size_t i = 0; (copy[i] = table[i]).function_id;)
        i++;
    return copy;
}

static OSSL_DISPATCH *entry(OSSL_DISPATCH *table, int id)
{
    while (table->function_id && table->function_id != id)
        table++;
    return table;
}

static function swap(OSSL_DISPATCH *table, int id, function replacement)
{
    function original = entry(table, id)->function;
    entry(table, id)->function = replacement;
    return original;
}

static const OSSL_DISPATCH *counted(const OSSL_DISPATCH *functions, int operation)
{
    static OSSL_DISPATCH copy[ROOM];
    copy_of(functions, copy);
    if (operation == OSSL_OP_DIGEST) {
        real_digest_update = (OSSL_FUNC_digest_update_fn *)swap(copy, OSSL_FUNC_DIGEST_UPDATE,
                                                                (function)counted_digest_update);
    } else {
        real_update = (OSSL_FUNC_cipher_update_fn *)swap(copy, OSSL_FUNC_CIPHER_UPDATE,
                                                         (function)counted_update);
        real_cipher = (OSSL_FUNC_cipher_update_fn *)swap(copy, OSSL_FUNC_CIPHER_CIPHER,
                                                         (function)counted_cipher);
    }
    return copy;
}

static char watched[64];

/* The whole of its first name must match: AES-128-GCM-SIV is not AES-128-GCM. */
static bool is_watched(const OSSL_ALGORITHM *algorithm)
{
    size_t len = strcspn(algorithm->algorithm_names, ":");
    return len == strlen(watched) && strncmp(algorithm->algorithm_names, watched, len) == 0 &&
           !strstr(algorithm->property_definition, "tranche.borrowed");
}

static const OSSL_ALGORITHM *query(void *provider, int operation, int *no_store)
{
    static OSSL_ALGORITHM ciphers[MOST_ALGORITHMS], digests[MOST_ALGORITHMS];
    const OSSL_ALGORITHM *real = real_query(provider, operation, no_store);
    if (operation != OSSL_OP_CIPHER && operation != OSSL_OP_DIGEST)
        return real;
    OSSL_ALGORITHM *copy = operation == OSSL_OP_CIPHER ? ciphers : digests;
    for (size_t i = 0; (copy[i] = real[i]).algorithm_names; i++)
        if (is_watched(&real[i]))
            copy[i].implementation = counted(real[i].implementation, operation);
    return copy;
}

static int init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *upcalls,
                const OSSL_DISPATCH **functions, void **provider)
{
    static OSSL_DISPATCH copy[ROOM];
    if (!real_init(core, upcalls, functions, provider))
        return 0;
    *functions = copy_of(*functions, copy);
    OSSL_FUNC_provider_get_params_fn *get_params =
        OSSL_FUNC_provider_get_params(entry(copy, OSSL_FUNC_PROVIDER_GET_PARAMS));
    real_query = (OSSL_FUNC_provider_query_operation_fn *)swap(
        copy, OSSL_FUNC_PROVIDER_QUERY_OPERATION, (function)query);

    const char *build_info = "";
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build_info, 0),
                           OSSL_PARAM_END};
    get_params(*provider, params);
    snprintf(record->build_info, sizeof record->build_info, "%s", build_info);
    return 1;
}

static size_t watched_slot(void)
{
    char name[NAME_BYTES];
    for (size_t i = 0; i < DIGEST_COUNT; i++)
        if (strcmp(first_name(name, digest_catalogue[i].names), watched) == 0)
            return FIRST_DIGEST_SLOT + i;
    const struct cipher_row *row = cipher_named(watched);
    if (!row)
        abort();
    return (size_t)(row - cipher_catalogue);
}

/* NOLINTBEGIN(performance-no-int-to-ptr) */
static void share_counts(uintptr_t base)
{
    const ElfW(Ehdr) *file = (const void *)base;
    const ElfW(Phdr) *segments = (const void *)(base + file->e_phoff);
    for (const ElfW(Phdr) *segment = segments; segment < segments + file->e_phnum; segment++) {
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
            continue;
        struct counts_header *header = memmem((void *)(base + segment->p_vaddr), segment->p_filesz,
                                              COUNTS_MAGIC, sizeof COUNTS_MAGIC);
        if (header)
            header->amounts = (uintptr_t)record->amounts;
    }
}
/* NOLINTEND(performance-no-int-to-ptr) */

unsigned la_version(unsigned version)
{
    const char *name = getenv("WITNESS_FILE"), *algorithm = getenv("WITNESS_ALGORITHM");
    int file = name ? open(name, O_RDWR) : -1;
    if (!algorithm || file < 0 || ftruncate(file, sizeof *record) != 0)
        abort();
    snprintf(watched, sizeof watched, "%s", algorithm);
    record = mmap(NULL, sizeof *record, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    record->slot = watched_slot();
    record->generator_slot = GENERATOR_SLOT;
    record->slots = COUNT_SLOTS;
    return version;
}

unsigned la_objopen(struct link_map *object, Lmid_t namespace, uintptr_t *cookie)
{
    (void)namespace, (void)cookie;
    if (!strstr(object->l_name, "/tranche.so"))
        return 0;
    share_counts(object->l_addr);
    return LA_FLG_BINDTO;
}

uintptr_t la_symbind64(Elf64_Sym *symbol, unsigned index, uintptr_t *from, uintptr_t *to,
                       unsigned *flags, const char *name)
{
    (void)index, (void)from, (void)to, (void)flags;
    if (strcmp(name, "OSSL_provider_init") != 0)
        return symbol->st_value;
    real_init = (OSSL_provider_init_fn *)symbol->st_value;
    return (uintptr_t)init;
}
