/* The counts of what the module has served, found as another process would find them. */
#include <link.h>
#include <openssl/rand.h>

#include "counts.h"
#include "provider/library.h"

static int find_header(struct dl_phdr_info *module, size_t size, void *found)
{
    (void)size;
    for (size_t i = 0; strstr(module->dlpi_name, "tranche") && i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) {
            const uintptr_t start = module->dlpi_addr + segment->p_vaddr;
            for (uintptr_t at = round_up(start, CACHE_LINE);
                 at + sizeof COUNTS_MAGIC <= start + segment->p_filesz; at += CACHE_LINE)
                if (strncmp((const char *)at, COUNTS_MAGIC, sizeof COUNTS_MAGIC) ==
                    0) /* NOLINT(performance-no-int-to-ptr) */
                    *(uintptr_t *)found = at;
        }
    }
    return 0;
}

static uint64_t count_of(const char *name)
{
    const struct counts_header *header = NULL;
    dl_iterate_phdr(find_header, &header);
    assert_non_null(header);
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    const uint64_t *names = (const uint64_t *)(uintptr_t)header->names,
                   *amounts = (const uint64_t *)(uintptr_t)header->amounts;
    uint64_t sum = 0;
    char first[NAME_BYTES];
    for (size_t slot = 0; amounts && slot < header->slots; slot++)
        if (names[slot] &&
            strcmp(first_name(first, (const char *)(uintptr_t)names[slot]), name) == 0)
            for (size_t shard = 0; shard < header->shards; shard++)
                sum += amounts[shard * header->slots + slot];
    /* NOLINTEND(performance-no-int-to-ptr) */
    return sum;
}

static void the_generator_counts_apart_from_the_program(void **state)
{
    const struct library *library = *state;
    assert_int_equal(RAND_bytes_ex(library->context, (uint8_t[100]){0}, 100, 0), 1);
    assert_int_not_equal(count_of("CTR-DRBG"), 0);
    assert_int_equal(count_of("AES-256-CTR") + count_of("AES-256-ECB"), 0);
}

static void a_digest_shows_once_it_is_used(void **state)
{
    const struct library *library = *state;
    assert_int_equal(count_of("SHA2-224"), 0);
    assert_true(EVP_Q_digest(library->context, "SHA224", NULL, "", 0, (uint8_t[32]){0}, NULL));
    assert_int_equal(count_of("SHA2-224"), 1);
    assert_int_equal(count_of("SHA1"), 0);
}

/* The first message shows at once, the next thousand only now and then, and all in the end. */
static void every_cipher_counts_its_bytes(void **state)
{
    static uint8_t key[EVP_MAX_KEY_LENGTH] = {1}, iv[16], text[128];
    char name[NAME_BYTES];
    for (const struct cipher_row *row = cipher_catalogue; row < cipher_catalogue + cipher_count;
         row++) {
        if (row->primitive->is_standard && !stock_has(row))
            continue;
        EVP_CIPHER_CTX *context =
            context_for(our_cipher(*state, first_name(name, row->names)), true);
        const size_t messages = row->mode == MODE_GCM ? 1500 : 3;
        uint64_t shown = 0, writes = 0;
        for (size_t i = 0; i < messages; i++) {
            assert_true(EVP_EncryptInit_ex2(context, NULL, key, iv, NULL) &&
                        EVP_EncryptUpdate(context, text, &(int){0}, text, 96));
            writes += count_of(name) != shown;
            shown = count_of(name);
            assert_in_range(96 * (i + 1) - shown, 0, i ? COUNT_INTERVAL : 0);
        }
        assert_int_equal(writes, 1 + 96 * messages / COUNT_INTERVAL);

        EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
        assert_true(EVP_CIPHER_CTX_copy(copy, context));
        EVP_CIPHER_CTX_free(copy);
        EVP_CIPHER_CTX_free(context);
        assert_int_equal(count_of(name), 96 * messages);
    }
}

static int open_library(void **state)
{
    static struct library library;
    library = library_open_tier(&tiers[0]);
    *state = &library;
    return 0;
}

static int close_library(void **state)
{
    library_close(*(struct library *)*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_counts_apart_from_the_program),
        cmocka_unit_test(a_digest_shows_once_it_is_used),
        cmocka_unit_test(every_cipher_counts_its_bytes),
    };
    return cmocka_run_group_tests(tests, open_library, close_library);
}
