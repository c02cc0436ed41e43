/* BearSSL's constant-time AES and GHASH for 64-bit machines, called directly. */
#include <bearssl.h>

#include "messages.h"

struct bearssl {
    struct cipher_runner cipher;
    br_aes_ct64_ctr_keys aes;
    br_gcm_context gcm;
};

static void set_key(struct bearssl *self, const struct message *message)
{
    br_aes_ct64_ctr_init(&self->aes, message->key, self->cipher.key_len);
    if (self->cipher.aead)
        br_gcm_init(&self->gcm, &self->aes.vtable, br_ghash_ctmul64);
}

static void crypt_record(struct cipher_runner *cipher, const struct message *message)
{
    struct bearssl *self = (struct bearssl *)cipher;
    if (cipher->fresh_key)
        set_key(self, message);
    br_gcm_reset(&self->gcm, nonce_of(message), NONCE_LEN);
    br_gcm_aad_inject(&self->gcm, cipher->aad, AAD_LEN);
    br_gcm_flip(&self->gcm);
    br_gcm_run(&self->gcm, cipher->encrypt, cipher->data, message->len);
    if (cipher->encrypt)
        br_gcm_get_tag(&self->gcm, cipher->tag);
    else
        REQUIRE(br_gcm_check_tag(&self->gcm, message->tag));
}

static void crypt_message(struct cipher_runner *cipher, const struct message *message)
{
    struct bearssl *self = (struct bearssl *)cipher;
    if (cipher->fresh_key)
        set_key(self, message);
    br_aes_ct64_ctr_run(&self->aes, message->iv, message->counter, cipher->data, message->len);
}

struct runner *prepare_bearssl(const struct task *task)
{
    struct bearssl *self = allocate(sizeof *self);
    struct cipher_runner *cipher = &self->cipher;
    prepare_separate_messages(cipher, task);
    cipher->process = cipher->aead ? crypt_record : crypt_message;
    cipher->runner.served_by = "aes_ct64 ghash_ctmul64";
    set_key(self, cipher->cycle);
    return &cipher->runner;
}
