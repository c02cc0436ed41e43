/*
 * usage: valgrind walk
 * Takes the names of the default provider's ciphers, and fetches each as a program would, under
 * the configuration in force. Prints who served it, and whether a branch or an address depended on
 * the key or the data.
 */
#include <openssl/provider.h>
#include <openssl/rand.h>

#include "library.h"
#include "workloads.h"

/* Tranche lists some of the default provider's ciphers as its own, and says so. */
static const char *author_of(const EVP_CIPHER *cipher)
{
    const char *description = EVP_CIPHER_get0_description(cipher);
    if (description && strstr(description, "borrowed"))
        return "default";
    return OSSL_PROVIDER_get0_name(EVP_CIPHER_get0_provider(cipher));
}

static void try_cipher(EVP_CIPHER *listed, void *unused)
{
    (void)unused;
    const char *name = EVP_CIPHER_get0_name(listed);
    if (EVP_CIPHER_get_key_length(listed) == 0)
        return; /* The NULL cipher keeps no secret. */
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, NULL);
    REQUIRE(cipher);
    printf("%s %s %s\n", name, author_of(cipher),
           passes(evp_round_trip, &(struct subject){.cipher = name}) ? "clean" : "leaks");
    EVP_CIPHER_free(cipher);
}

int main(void)
{
    /* Starting the generator fetches a cipher, which must not change what later fetches get. */
    REQUIRE(RAND_bytes(buffers.out, 1));

    OSSL_LIB_CTX *stock = OSSL_LIB_CTX_new();
    REQUIRE(stock && OSSL_PROVIDER_load(stock, "default"));
    EVP_CIPHER_do_all_provided(stock, try_cipher, NULL);
    return 0;
}
