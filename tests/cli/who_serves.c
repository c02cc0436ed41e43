/*
 * usage: who_serves [load NAME] [defaults QUERY] [query QUERY]
 * Takes those steps, as programs do, and prints the provider that it then gets for AES-GCM.
 */
#include <stdio.h>
#include <string.h>

#include <openssl/evp.h>
#include <openssl/provider.h>

int main(int argc, char **argv)
{
    const char *query = NULL;
    OSSL_PROVIDER *loaded = NULL;
    OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL);
    for (int i = 1; i + 1 < argc; i += 2) {
        if (strcmp(argv[i], "query") == 0)
            query = argv[i + 1];
        else if (strcmp(argv[i], "load") == 0)
            loaded = OSSL_PROVIDER_load(NULL, argv[i + 1]);
        else if (!EVP_set_default_properties(NULL, argv[i + 1]))
            return 1;
    }
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, "AES-128-GCM", query);
    puts(cipher ? OSSL_PROVIDER_get0_name(EVP_CIPHER_get0_provider(cipher)) : "none");
    EVP_CIPHER_free(cipher);
    if (loaded)
        OSSL_PROVIDER_unload(loaded);
    return 0;
}
