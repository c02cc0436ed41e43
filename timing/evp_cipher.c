/* Ciphers through EVP. */
#include <openssl/ssl3.h>
#include <string.h>

#include "evp_work.h"
#include "messages.h"

struct evp_cipher {
    struct cipher_runner cipher;
    EVP_CIPHER_CTX *ctx;
};

static EVP_CIPHER_CTX *context_of(struct cipher_runner *cipher)
{
    return ((struct evp_cipher *)cipher)->ctx;
}

static void crypt_message(struct cipher_runner *cipher, const struct message *message)
{
    EVP_CIPHER_CTX *ctx = context_of(cipher);
    const uint8_t *key = cipher->fresh_key ? message->key : NULL;
    int written;
    if (cipher->fresh_iv)
        REQUIRE(EVP_CipherInit_ex(ctx, NULL, NULL, key, iv_of(cipher, message), -1));
    REQUIRE(EVP_CipherUpdate(ctx, cipher->data, &written, message->in, (int)message->len));
}

/* The calls that libssl makes for a TLS 1.3 record. */
static void crypt_record(struct cipher_runner *cipher, const struct message *message)
{
    EVP_CIPHER_CTX *ctx = context_of(cipher);
    const uint8_t *key = cipher->fresh_key ? message->key : NULL;
    int written;
    REQUIRE(EVP_CipherInit_ex(ctx, NULL, NULL, key, nonce_of(message), -1));
    if (!cipher->encrypt)
        REQUIRE(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, TAG_LEN, (void *)message->tag) > 0);
    if (cipher->mode == MODE_CCM)
        REQUIRE(EVP_CipherUpdate(ctx, NULL, &written, NULL, (int)message->len));
    else if (cipher->mode == MODE_GCM_SIV) /* Or stock would keep the last message's AAD. */
        REQUIRE(EVP_CipherUpdate(ctx, NULL, &written, cipher->aad, 0));
    REQUIRE(EVP_CipherUpdate(ctx, NULL, &written, cipher->aad, AAD_LEN));
    REQUIRE(EVP_CipherUpdate(ctx, cipher->data, &written, message->in, (int)message->len));
    REQUIRE(EVP_CipherFinal_ex(ctx, cipher->data + written, &written));
    if (cipher->encrypt)
        REQUIRE(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_GET_TAG, TAG_LEN, cipher->tag) > 0);
}

/* The calls that it makes for a TLS 1.2 record, in which the nonce and the tag surround the data.
 */
static void seal_tls12_record(struct cipher_runner *cipher, const struct message *message)
{
    EVP_CIPHER_CTX *ctx = context_of(cipher);
    int len = (int)message->len + EVP_GCM_TLS_EXPLICIT_IV_LEN, written;
    uint8_t header[EVP_AEAD_TLS1_AAD_LEN] = {
        [8] = SSL3_RT_APPLICATION_DATA, 3, 3, (uint8_t)(len >> 8), (uint8_t)len};
    REQUIRE(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_TLS1_AAD, sizeof header, header) == TAG_LEN);
    REQUIRE(EVP_CipherUpdate(ctx, cipher->data, &written, cipher->data, len + TAG_LEN));
}

/* Associated data without end, which in GCM is the work of GHASH alone. */
static void authenticate(struct cipher_runner *cipher, const struct message *message)
{
    int written;
    REQUIRE(EVP_CipherUpdate(context_of(cipher), NULL, &written, message->in, (int)message->len));
}

static void set_key(struct cipher_runner *cipher, const struct message *message)
{
    REQUIRE(EVP_CipherInit_ex(context_of(cipher), NULL, NULL, message->key, NULL, -1));
}

static const struct {
    const char *name;
    void (*process)(struct cipher_runner *, const struct message *);
} operations[] = {
    {"encrypt", crypt_message},     {"decrypt", crypt_message},   {"tls12-seal", seal_tls12_record},
    {"authenticate", authenticate}, {"set-encrypt-key", set_key}, {"set-decrypt-key", set_key},
};

struct runner *prepare_evp_cipher(const struct task *task, const EVP_CIPHER *algorithm,
                                  ENGINE *engine)
{
    struct evp_cipher *self = allocate(sizeof *self);
    struct cipher_runner *cipher = &self->cipher;
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (same(task->operation, operations[i].name))
            cipher->process = operations[i].process;
    if (!cipher->process)
        fail("%s cannot %s with %s", task->who, task->operation, task->algorithm);

    prepare_messages(cipher, task);
    self->ctx = keyed_context(cipher, cipher->cycle, algorithm, engine, cipher->encrypt);
    if (cipher->process == crypt_message && cipher->aead)
        cipher->process = crypt_record;
    /* A length of -1 fixes the whole nonce, so that both sides count from the same one. */
    if (cipher->process == seal_tls12_record)
        REQUIRE(EVP_CIPHER_CTX_ctrl(self->ctx, EVP_CTRL_GCM_SET_IV_FIXED, -1, cipher->cycle->iv));
    return &cipher->runner;
}
