/*
 * Every kind of call for one algorithm, short and long, for test_stack.c to measure. Buffers are
 * static and nothing is asserted, so that nearly all of the stack used is OpenSSL's and Tranche's.
 */
#pragma once

#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/prov_ssl.h>

#include "provider/library.h"

struct target {
    const char *name;
    OSSL_LIB_CTX *context;
    const char *config;
    ENGINE *engine; /* If not NULL, it serves in the provider's place. */
};

/* Returns whether Tranche served the name and every call that should succeed did. */
typedef bool work_fn(const struct target *target);

/* One block, a few, a packet, and enough for every kernel's longest path and a ragged end. */
enum { LONGEST = 16384 + 48, SLOW_MODE_BYTES = 400, ROOM = LONGEST + 128, TAG_BYTES = 16 };
static const int lengths[] = {16, 32, SLOW_MODE_BYTES, 1504, LONGEST};

static uint8_t key[64], iv[128], plaintext[ROOM], ciphertext[ROOM], recovered[ROOM], tag[TAG_BYTES];

static bool is_ours(const OSSL_PROVIDER *provider)
{
    return provider && strcmp(OSSL_PROVIDER_get0_name(provider), "tranche") == 0;
}

struct session {
    EVP_CIPHER_CTX *context;
    const EVP_CIPHER *cipher;
    ENGINE *engine;
    int mode;
    bool is_aead;
};

static bool control(const struct session *s, int type, int number, void *bytes)
{
    return EVP_CIPHER_CTX_ctrl(s->context, type, number, bytes) > 0;
}

static bool start(const struct session *s, bool encrypting, int iv_len)
{
    EVP_CIPHER_CTX_reset(s->context);
    EVP_CIPHER_CTX_set_flags(s->context, EVP_CIPHER_CTX_FLAG_WRAP_ALLOW);
    return EVP_CipherInit_ex(s->context, s->cipher, s->engine, NULL, NULL, encrypting) &&
           (!iv_len || control(s, EVP_CTRL_AEAD_SET_IVLEN, iv_len, NULL)) &&
           (s->mode != EVP_CIPH_CCM_MODE || control(s, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, NULL)) &&
           EVP_CipherInit_ex(s->context, NULL, NULL, key, iv, encrypting);
}

/* Returns the output's length, or -1. */
static int message(const struct session *s, bool encrypting, const uint8_t *in, uint8_t *out,
                   int len)
{
    int written, last = 0;
    const bool long_iv = s->mode == EVP_CIPH_GCM_MODE && len == SLOW_MODE_BYTES;
    if (!start(s, encrypting, long_iv ? sizeof iv : 0) ||
        (s->is_aead && !encrypting && !control(s, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag)) ||
        (s->mode == EVP_CIPH_CCM_MODE &&
         !EVP_CipherUpdate(s->context, NULL, &written, NULL, len)) ||
        (s->is_aead && !EVP_CipherUpdate(s->context, NULL, &written, plaintext, len)) ||
        !EVP_CipherUpdate(s->context, out, &written, in, len) ||
        !EVP_CipherFinal_ex(s->context, out + written, &last) ||
        (s->is_aead && encrypting && !control(s, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag)))
        return -1;
    return written + last;
}

/* A forgery, where the mode can tell one, takes the paths that raise errors. */
static bool round_trip(const struct session *s, int len)
{
    const int sealed = message(s, true, plaintext, ciphertext, len);
    if (sealed < len || message(s, false, ciphertext, recovered, sealed) != len)
        return false;
    const bool is_right = memcmp(recovered, plaintext, (size_t)len) == 0;
    if (len <= SLOW_MODE_BYTES) {
        ciphertext[sealed - 1] ^= 1;
        message(s, false, ciphertext, recovered, sealed);
    }
    return is_right;
}

static bool aead_record(const struct session *s, bool encrypting, int len)
{
    const int counted = EVP_GCM_TLS_EXPLICIT_IV_LEN + len + (encrypting ? 0 : TAG_BYTES);
    uint8_t header[EVP_AEAD_TLS1_AAD_LEN] = {[11] = (uint8_t)(counted >> 8), (uint8_t)counted};
    return start(s, encrypting, 12) &&
           control(s, EVP_CTRL_AEAD_SET_IV_FIXED, EVP_GCM_TLS_FIXED_IV_LEN, iv) &&
           control(s, EVP_CTRL_AEAD_TLS1_AAD, sizeof header, header) &&
           EVP_Cipher(s->context, ciphertext, ciphertext,
                      (unsigned)(EVP_GCM_TLS_EXPLICIT_IV_LEN + len + TAG_BYTES)) > 0;
}

static bool cbc_record(const struct session *s, bool encrypting, int *len)
{
    static unsigned version = TLS1_2_VERSION;
    static size_t mac_size = 20;
    static OSSL_PARAM params[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_TLS_VERSION, &version),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_TLS_MAC_SIZE, &mac_size),
        OSSL_PARAM_END,
    };
    return start(s, encrypting, 0) && EVP_CIPHER_CTX_set_params(s->context, params) &&
           EVP_CipherUpdate(s->context, ciphertext, len, ciphertext, *len);
}

static bool tls_records(const struct session *s, int len)
{
    if (s->mode == EVP_CIPH_GCM_MODE || s->mode == EVP_CIPH_CCM_MODE)
        return aead_record(s, true, len) && aead_record(s, false, len);
    if (s->mode != EVP_CIPH_CBC_MODE || s->engine ||
        EVP_CIPHER_get_flags(s->cipher) & EVP_CIPH_FLAG_CTS)
        return true;
    len += 48;
    return cbc_record(s, true, &len) && cbc_record(s, false, &len);
}

static bool use_cipher(const struct target *target)
{
    EVP_CIPHER *fetched =
        target->engine ? NULL : EVP_CIPHER_fetch(target->context, target->name, NULL);
    const EVP_CIPHER *cipher = target->engine ? EVP_get_cipherbyname(target->name) : fetched;
    if (!cipher || (fetched && !is_ours(EVP_CIPHER_get0_provider(fetched))))
        return false;
    const struct session s = {EVP_CIPHER_CTX_new(), cipher, target->engine,
                              EVP_CIPHER_get_mode(cipher),
                              EVP_CIPHER_get_flags(cipher) & EVP_CIPH_FLAG_AEAD_CIPHER};
    const bool is_slow = s.mode == EVP_CIPH_WRAP_MODE || strstr(target->name, "CFB1") ||
                         strstr(target->name, "CFB8");
    known_input(key, sizeof key);
    known_input(plaintext, sizeof plaintext);

    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(lengths) && (!is_slow || lengths[i] <= SLOW_MODE_BYTES); i++)
        ok = ok && round_trip(&s, lengths[i]) && tls_records(&s, lengths[i]);

    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    ok = ok && start(&s, true, 0);
    EVP_CIPHER_CTX_copy(copy, s.context); /* Some modes refuse, as stock's do. */
    EVP_CIPHER_CTX_free(copy);
    EVP_CIPHER_CTX_free(s.context);
    EVP_CIPHER_free(fetched);
    return ok;
}

/* The short-input hashes each take one length, and refuse the others. */
static bool use_digest(const struct target *target)
{
    static const size_t sizes[] = {32, 64, LONGEST};
    EVP_MD *fetched = target->engine ? NULL : EVP_MD_fetch(target->context, target->name, NULL);
    const EVP_MD *digest = target->engine ? EVP_get_digestbyname(target->name) : fetched;
    if (!digest || (fetched && !is_ours(EVP_MD_get0_provider(fetched))))
        return false;
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    bool ok = false;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        ok |= EVP_DigestInit_ex(context, digest, target->engine) &&
              EVP_DigestUpdate(context, plaintext, sizes[i]) && EVP_MD_CTX_copy_ex(copy, context) &&
              EVP_DigestFinal_ex(copy, ciphertext, NULL);
    EVP_MD_CTX_free(context);
    EVP_MD_CTX_free(copy);
    EVP_MD_free(fetched);
    return ok;
}

/* Generators and KDFs each take from these what they need. */
static OSSL_PARAM ingredients[] = {
    OSSL_PARAM_utf8_string(OSSL_ALG_PARAM_CIPHER, "AES-256-CTR", 11),
    OSSL_PARAM_utf8_string(OSSL_ALG_PARAM_DIGEST, "SHA256", 6),
    OSSL_PARAM_octet_string(OSSL_KDF_PARAM_PASSWORD, plaintext, 100),
    OSSL_PARAM_octet_string(OSSL_KDF_PARAM_SALT, plaintext, 100),
    OSSL_PARAM_END,
};

static bool use_generator(const struct target *target)
{
    EVP_RAND *generator = EVP_RAND_fetch(target->context, target->name, NULL);
    EVP_RAND_CTX *context = generator ? EVP_RAND_CTX_new(generator, NULL) : NULL;
    bool ok = context && is_ours(EVP_RAND_get0_provider(generator)) &&
              EVP_RAND_instantiate(context, 128, 0, NULL, 0, ingredients) &&
              EVP_RAND_reseed(context, 0, NULL, 0, plaintext, 100);
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        ok = ok && EVP_RAND_generate(context, ciphertext, (size_t)lengths[i], 128, 0, NULL, 0);
    EVP_RAND_CTX_free(context);
    EVP_RAND_free(generator);
    return ok;
}

static bool use_kdf(const struct target *target)
{
    EVP_KDF *kdf = EVP_KDF_fetch(target->context, target->name, NULL);
    EVP_KDF_CTX *context = kdf ? EVP_KDF_CTX_new(kdf) : NULL;
    const bool ok = context && is_ours(EVP_KDF_get0_provider(kdf)) &&
                    EVP_KDF_derive(context, ciphertext, 100, ingredients) > 0;
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
    return ok;
}

#ifdef OSSL_OP_SKEYMGMT
static bool use_key_manager(const struct target *target)
{
    EVP_SKEY *imported =
        EVP_SKEY_import_raw_key(target->context, target->name, plaintext, 16, NULL);
    const bool ok = imported && strcmp(EVP_SKEY_get0_provider_name(imported), "tranche") == 0;
    EVP_SKEY_free(imported);
    return ok;
}
#endif
