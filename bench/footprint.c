/* What the provider costs besides cycles: its time to start, and the memory that it asks for. */
#include <openssl/core_dispatch.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>

#include "evp_work.h"
#include "messages.h"
#include "sampler.h"

/* glibc's allocator, under the names that it keeps for programs that replace malloc(). */
void *__libc_memalign(size_t alignment, size_t len);
void *__libc_realloc(void *memory, size_t len);
void *__libc_calloc(size_t count, size_t len);

static volatile size_t calls, bytes;

static void *counted(void *memory, size_t len)
{
    calls++;
    bytes += len;
    return memory;
}

void *aligned_alloc(size_t alignment, size_t len)
{
    return counted(__libc_memalign(alignment, len), len);
}

int posix_memalign(void **memory, size_t alignment, size_t len)
{
    return (*memory = aligned_alloc(alignment, len)) == NULL;
}

void *realloc(void *memory, size_t len)
{
    return counted(__libc_realloc(memory, len), len);
}

void *malloc(size_t len)
{
    return counted(__libc_realloc(NULL, len), len);
}

void *calloc(size_t count, size_t len)
{
    return counted(__libc_calloc(count, len), count * len);
}

/* libcrypto's own allocations go round the count. */
static void *uncounted_realloc(void *memory, size_t len, const char *file, int line)
{
    (void)file, (void)line;
    return __libc_realloc(memory, len);
}

static void *uncounted_malloc(size_t len, const char *file, int line)
{
    return uncounted_realloc(NULL, len, file, line);
}

static uint8_t data[32768];

static void print_figure(const char *kind, const char *names, double value)
{
    char name[NAME_BYTES];
    printf("%s %s %.4f\n", kind, first_name(name, names), value);
}

static double milliseconds_since(int64_t start)
{
    return (double)(nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start) / 1e6;
}

/* NULL if this OpenSSL lacks the cipher, or Tranche leaves it to OpenSSL's code on this CPU. */
static EVP_CIPHER *fetch_cipher(const struct cipher_row *row)
{
    char name[NAME_BYTES];
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, first_name(name, row->names),
                                          "provider=tranche,tranche.borrowed!=yes");
    ERR_clear_error();
    return cipher;
}

static EVP_MD *fetch_digest(const struct digest_row *row)
{
    char name[NAME_BYTES];
    EVP_MD *md = EVP_MD_fetch(NULL, first_name(name, row->names), "provider=tranche");
    if (!md)
        fail("Tranche does not serve %s", name);
    return md;
}

/* The first context of a family pays for its self-test. Fetching is libcrypto's own work. */
static void time_first_uses(void)
{
    /* Backwards, so that GCM comes after the families that it is built on. */
    for (size_t i = cipher_count; i-- > 0;) {
        const struct cipher_row *row = &cipher_catalogue[i];
        EVP_CIPHER *cipher = fetch_cipher(row);
        uint8_t *key = test_data(row->key_len, 0);
        EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
        int64_t start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        REQUIRE(!cipher || EVP_EncryptInit_ex(ctx, cipher, NULL, key, data));
        print_figure("first-use", row->names, milliseconds_since(start));
    }
    for (size_t i = 0; i < DIGEST_COUNT; i++) {
        EVP_MD *md = fetch_digest(&digest_catalogue[i]);
        EVP_MD_CTX *ctx = EVP_MD_CTX_new();
        int64_t start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        REQUIRE(EVP_DigestInit_ex(ctx, md, NULL));
        print_figure("first-use", digest_catalogue[i].names, milliseconds_since(start));
    }
}

static void weigh_cipher(const struct cipher_row *row, const EVP_CIPHER *cipher)
{
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    bytes = 0;
    REQUIRE(EVP_EncryptInit_ex(ctx, cipher, NULL, NULL, NULL));
    REQUIRE(bytes > 0); /* Or it has an allocator that is not counted. */
    print_figure("context", row->names, (double)bytes);

    /* Decryption, since more modes can do that in parallel, and so might want a buffer. */
    bool slow = row->mode == MODE_CFB1 || row->mode == MODE_CFB8 ||
                mode_facts[row->mode].evp_mode == EVP_CIPH_WRAP_MODE;
    char name[NAME_BYTES];
    struct task task = {.who = "provider",
                        .operation = mode_facts[row->mode].is_aead ? "encrypt" : "decrypt",
                        .algorithm = first_name(name, row->names),
                        .fresh = "key",
                        .sizes = {32, slow ? 32 : sizeof data},
                        .size_count = 2};
    struct runner *runner = prepare_evp_cipher(&task, cipher, NULL);
    calls = 0;
    runner->step(runner);
    runner->step(runner);
    print_figure("allocations", row->names, (double)calls);
}

static void weigh_digest(const struct digest_row *row)
{
    uint8_t out[EVP_MAX_MD_SIZE];
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    REQUIRE(EVP_DigestInit_ex(ctx, fetch_digest(row), NULL));
    calls = 0;
    REQUIRE(EVP_DigestUpdate(ctx, data, sizeof data) && EVP_DigestFinal_ex(ctx, out, NULL));
    print_figure("allocations", row->names, (double)calls);
}

static void weigh_contexts(void)
{
    for (size_t i = 0; i < cipher_count; i++) {
        EVP_CIPHER *cipher = fetch_cipher(&cipher_catalogue[i]);
        if (cipher)
            weigh_cipher(&cipher_catalogue[i], cipher);
    }
    for (size_t i = 0; i < DIGEST_COUNT; i++)
        if (digest_catalogue[i].primitive->is_standard)
            weigh_digest(&digest_catalogue[i]);
}

int main(int argc, char **argv)
{
    if (argc != 3 || !(same(argv[1], "time") || same(argv[1], "memory")))
        fail("usage: footprint time|memory MODULE");
    REQUIRE(CRYPTO_set_mem_functions(uncounted_malloc, uncounted_realloc, NULL));
    REQUIRE(OSSL_PROVIDER_load(NULL, "default"));

    /* The provider draws up its lists when it is first asked for them. */
    int64_t start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(NULL, argv[2]);
    int no_store;
    REQUIRE(provider && OSSL_PROVIDER_query_operation(provider, OSSL_OP_CIPHER, &no_store));
    REQUIRE(OSSL_PROVIDER_query_operation(provider, OSSL_OP_DIGEST, &no_store));
    print_figure("load", "provider", milliseconds_since(start));

    time_first_uses();
    if (same(argv[1], "memory"))
        weigh_contexts();
    return EXIT_SUCCESS;
}
