/* OpenSSL with the module under test loaded, on each class of CPU that this one can imitate. */
#pragma once

#include <openssl/core_dispatch.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "catalogue.h"
#include "support/support.h"

/* Like a configured program: the default provider is active too, and Tranche is preferred. */
struct library {
    OSSL_LIB_CTX *context;
    OSSL_PROVIDER *tranche;
};

/* TRANCHE_MODULE, or else the one built with these tests. */
const char *module_path(void);

/* `settings` are lines for the provider's section. */
struct library library_open(const char *settings);
void library_close(struct library library);

const char *build_info(const OSSL_PROVIDER *provider);

/* These fail the test unless Tranche serves the name. */
EVP_CIPHER *our_cipher(const struct library *library, const char *name);
EVP_MD *our_digest(const struct library *library, const char *name);

/* Whether this OpenSSL's default provider has it. Tranche offers a standard cipher only then. */
bool stock_has(const struct cipher_row *row);

EVP_CIPHER *stock_cipher(const char *name);
EVP_MD *stock_digest(const char *name);

/* A context that holds only the cipher, whose reference it takes over, and a direction. */
EVP_CIPHER_CTX *context_for(EVP_CIPHER *cipher, bool encrypting);

/* One of the provider's functions, for calls that EVP cannot make. */
const OSSL_DISPATCH *dispatched(const struct library *library, int operation, const char *name,
                                int id);

struct direct_cipher {
    void *context;
    OSSL_FUNC_cipher_encrypt_init_fn *encrypt_init, *decrypt_init;
    OSSL_FUNC_cipher_update_fn *update;
    OSSL_FUNC_cipher_final_fn *final;
    OSSL_FUNC_cipher_get_ctx_params_fn *get_params;
    OSSL_FUNC_cipher_freectx_fn *free;
};

struct direct_cipher direct_cipher_new(const struct library *library, const char *name);

/* The call failed, and the oldest error is ours, with this code and these words. Clears the queue.
 */
void assert_refused(int result, int code, const char *words);

/* The call failed, and left the error queue empty. */
void assert_refused_quietly(int result);

struct tier {
    const char *name, *disable;
    cpu_features needs;
};

enum { TIER_COUNT = 13 };
extern const struct tier tiers[TIER_COUNT];

bool tier_runs_here(const struct tier *tier);

/* Fails the test unless the description names the best kernels that the tier allows. */
void assert_kernels(const char *description, const struct tier *tier);

/* With every algorithm registered, and the kernels checked. */
struct library library_open_tier(const struct tier *tier);

/* Runs the tests on each tier, with a `struct library` as their state. Returns the failures. */
int run_on_each_tier(const struct CMUnitTest *tests, size_t count);
