/*
 * Encrypts MESSAGE_BYTES with AES-128, once to warm up and once under the tracer.
 *
 *     work tranche ctr|gcm FEATURES    runs the kernels for a CPU that lacks only these features
 *     work stock ctr|gcm               runs OpenSSL's default provider
 *
 * The first line of output says what ran.
 */
#include "block/aes/aes.h"
#include "ghash/ghash.h"
#include "modes/ctr.h"
#include "modes/gcm.h"
#include "trace.h"

#include <openssl/evp.h>
#include <stdlib.h>

static const uint8_t key[16], iv[16];
static _Alignas(CACHE_LINE) uint8_t text[MESSAGE_BYTES], state[8192];

/* As kernel_pick(), but with no self-test, which a kernel fails if the tracer skips part of it. */
static const void *pick(const struct kernel_family *family, cpu_features features)
{
    for (size_t i = 0; i < family->count; i++) {
        if (kernel_runs_on(&family->kernels[i], features)) {
            printf("%s ", family->kernels[i].name);
            return family->kernels[i].ops;
        }
    }
    return NULL;
}

static void tranche_ctr(cpu_features features)
{
    struct ctr *ctr = (struct ctr *)state;
    ctr_init(ctr, pick(&aes_family, features));
    putchar('\n');
    ctr_set_key(ctr, key, sizeof key);
    ctr_xor(ctr, text, text, sizeof text);
    trace_start();
    ctr_xor(ctr, text, text, sizeof text);
    trace_stop();
}

static void tranche_gcm(cpu_features features)
{
    struct gcm_kernels kernels = {.fused = pick(&gcm_family, features)};
    if (!kernels.fused) {
        kernels.cipher = pick(&aes_family, features);
        kernels.ghash = pick(&ghash_family, features);
    }
    putchar('\n');
    struct gcm *gcm = (struct gcm *)state;
    gcm_init(gcm, &kernels);
    gcm_set_key(gcm, key, sizeof key);
    gcm_start(gcm, iv, GCM_NONCE_BYTES);
    gcm_encrypt(gcm, text, text, sizeof text);
    gcm_start(gcm, iv, GCM_NONCE_BYTES);
    trace_start();
    gcm_encrypt(gcm, text, text, sizeof text);
    trace_stop();
}

static bool stock(const EVP_CIPHER *cipher)
{
    printf("OpenSSL %s\n", OpenSSL_version(OPENSSL_VERSION_STRING));
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int written;
    bool ok = EVP_EncryptInit_ex(context, cipher, NULL, key, iv) &&
              EVP_EncryptUpdate(context, text, &written, text, sizeof text) &&
              EVP_EncryptInit_ex(context, NULL, NULL, NULL, iv);
    trace_start();
    ok = ok && EVP_EncryptUpdate(context, text, &written, text, sizeof text);
    trace_stop();
    EVP_CIPHER_CTX_free(context);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return EXIT_FAILURE;
    trace_prepare();
    bool is_gcm = strcmp(argv[2], "gcm") == 0;
    if (strcmp(argv[1], "stock") == 0)
        return stock(is_gcm ? EVP_aes_128_gcm() : EVP_aes_128_ctr()) ? EXIT_SUCCESS : EXIT_FAILURE;
    (is_gcm ? tranche_gcm : tranche_ctr)(~cpu_parse_disable(argv[3], "the CPU's model", stderr));
    return EXIT_SUCCESS;
}
