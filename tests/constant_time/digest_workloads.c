/* The hashes, through EVP. Under HMAC a hash's input is a key, and under HKDF its digest too. */
#include "library.h"
#include "workloads.h"

static uint8_t *const key = buffers.key, *const out = buffers.out;

static void digest(const char *name, size_t len)
{
    EVP_MD *md = EVP_MD_fetch(library, name, NULL);
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    unsigned digest_len;
    draw_key(key, len);
    REQUIRE(md && context && copy && EVP_DigestInit_ex2(context, md, NULL));
    EXPECT(1, EVP_DigestUpdate(context, key, 5));
    EXPECT(1, EVP_DigestUpdate(context, key + 5, len - 5));
    EXPECT(1, EVP_MD_CTX_copy_ex(copy, context));
    EXPECT(1, EVP_DigestFinal_ex(copy, out, &digest_len));
    REQUIRE(seems_secret(out, digest_len));
    WATCHED(EVP_MD_CTX_free(copy));
    WATCHED(EVP_MD_CTX_free(context));
    keys_are_gone();
    EVP_MD_free(md);
}

void evp_sha1_work(const struct subject *subject)
{
    (void)subject;
    digest("SHA1", 250);
}

void evp_sha256_work(const struct subject *subject)
{
    (void)subject;
    digest("SHA2-224", 30);
    digest("SHA2-256", 250);
}

void evp_shorthash_work(const struct subject *subject)
{
    (void)subject;
    digest("AREION256-DM", 32);
    digest("AREION512-DM", 64);
    digest("AREION-MD", 125);
    digest("SIMPIRA256-DM", 32);
    digest("7AREION-20SHA256", 32);
    digest("10SIMPIRA-30SHA256", 32);
}
