/* BearSSL's constant-time code for 64-bit machines, and its AES-NI if allowed, called directly. */
#include <bearssl.h>

#include "messages.h"
#include "timer.h"

struct bearssl {
    struct cipher_runner cipher;
    const br_block_ctr_class *kind;
    br_aes_gen_ctr_keys aes;
    br_gcm_context gcm;
};

static void set_key(struct bearssl *self, const struct message *message)
{
    self->kind->init(&self->aes.vtable, message->key, self->cipher.key_len);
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
    self->kind->run(&self->aes.vtable, message->iv, message->counter, cipher->data, message->len);
}

struct runner *prepare_bearssl(const struct task *task)
{
    struct bearssl *self = allocate(sizeof *self);
    struct cipher_runner *cipher = &self->cipher;
    prepare_separate_messages(cipher, task);
    cipher->process = cipher->aead ? crypt_record : crypt_message;
    const br_block_ctr_class *aes_ni =
        cpu_usable(NULL) & CPU_AES ? br_aes_x86ni_ctr_get_vtable() : NULL;
    self->kind = aes_ni ? aes_ni : &br_aes_ct64_ctr_vtable;
    cipher->runner.served_by = aes_ni ? "aes_x86ni ghash_ctmul64" : "aes_ct64 ghash_ctmul64";
    set_key(self, cipher->cycle);
    return &cipher->runner;
}
