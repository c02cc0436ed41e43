/* Work done through libcrypto, by whichever provider the library context prefers. */
#pragma once

#include <openssl/evp.h>

#include "task.h"

struct runner *prepare_evp_cipher(const struct task *task, const EVP_CIPHER *algorithm,
                                  ENGINE *engine);
struct runner *prepare_evp_digest(const struct task *task, const EVP_MD *md, ENGINE *engine);

/* These fetch the task's algorithm for themselves. */
struct runner *prepare_mac(const struct task *task, OSSL_LIB_CTX *library);
struct runner *prepare_kdf(const struct task *task, OSSL_LIB_CTX *library);
struct runner *prepare_rand(const struct task *task, OSSL_LIB_CTX *library);
