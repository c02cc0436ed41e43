/* Intel's multi-buffer library, called directly, on its best code for the features not hidden. */
#include <dlfcn.h>
#include <intel-ipsec-mb.h>
#include <stdio.h>
#include <string.h>

#include "messages.h"
#include "timer.h"

struct ipsec_mb {
    struct cipher_runner cipher;
    IMB_MGR *manager;
    aes_gcm_pre_t expand_gcm_key;
    aes_gcm_enc_dec_t gcm;
    keyexp_t expand_ctr_key;
    union {
        _Alignas(64) struct gcm_key_data gcm_key;
        uint8_t room_for_another_version[4096];
    };
    _Alignas(64) struct gcm_context_data gcm_context;
    _Alignas(64) uint8_t round_keys[2][15 * 16];
};

static void crypt_record(struct cipher_runner *cipher, const struct message *message)
{
    struct ipsec_mb *self = (struct ipsec_mb *)cipher;
    uint8_t computed[TAG_LEN];
    if (cipher->fresh_key)
        self->expand_gcm_key(message->key, &self->gcm_key);
    self->gcm(&self->gcm_key, &self->gcm_context, cipher->data, cipher->data, message->len,
              nonce_of(message), cipher->aad, AAD_LEN, cipher->encrypt ? cipher->tag : computed,
              TAG_LEN);
    REQUIRE(cipher->encrypt || memcmp(computed, message->tag, TAG_LEN) == 0);
}

static void crypt_message(struct cipher_runner *cipher, const struct message *message)
{
    struct ipsec_mb *self = (struct ipsec_mb *)cipher;
    if (cipher->fresh_key)
        self->expand_ctr_key(message->key, self->round_keys[0], self->round_keys[1]);
    IMB_JOB *job = IMB_GET_NEXT_JOB(self->manager);
    job->cipher_mode = IMB_CIPHER_CNTR;
    job->cipher_direction = IMB_DIR_ENCRYPT;
    job->chain_order = IMB_ORDER_CIPHER_HASH;
    job->hash_alg = IMB_AUTH_NULL;
    job->enc_keys = self->round_keys[0];
    job->key_len_in_bytes = cipher->key_len;
    job->iv = message->iv;
    job->iv_len_in_bytes = sizeof message->iv;
    job->src = job->dst = cipher->data;
    job->cipher_start_src_offset_in_bytes = 0;
    job->msg_len_to_cipher_in_bytes = message->len;
    REQUIRE(IMB_SUBMIT_JOB_NOCHECK(self->manager) == job);
}

static IMB_MGR *new_manager(cpu_features features)
{
    if (!(features & CPU_AES) || !(features & CPU_CLMUL))
        fail("ipsec-mb needs the AES and carry-less multiply instructions");
    /* Its dispatch takes VAES only together with GFNI. */
    IMB_MGR *manager = alloc_mb_mgr(features & CPU_GFNI ? 0 : IMB_FLAG_GFNI_OFF);
    REQUIRE(manager);
    if (features & CPU_AVX512)
        init_mb_mgr_avx512(manager);
    else if (features & CPU_AVX2)
        init_mb_mgr_avx2(manager);
    else
        init_mb_mgr_sse(manager);
    return manager;
}

static void *vaes_256_function(void *library, const char *kind, size_t key_len)
{
    char name[40];
    snprintf(name, sizeof name, "aes_gcm_%s_%zu_vaes_avx2", kind, 8 * key_len);
    return dlsym(library, name);
}

/*
 * Its GCM for 256-bit VAES runs well without GFNI, so it is called by name, in the versions that
 * have it. `file` is a newer copy of the library, or NULL for the one that is linked.
 */
static void use_vaes_256(struct ipsec_mb *self, const char *file)
{
    struct cipher_runner *cipher = &self->cipher;
    void *library = dlopen(file, RTLD_NOW | RTLD_DEEPBIND);
    if (!library)
        fail("%s", dlerror());
    void *gcm = vaes_256_function(library, cipher->encrypt ? "enc" : "dec", cipher->key_len);
    if (!gcm && file)
        fail("%s has no GCM for 256-bit VAES", file);
    if (!gcm)
        return;
    const char *(*version)(void);
    *(void **)&version = dlsym(library, "imb_get_version_str");
    *(void **)&self->expand_gcm_key = vaes_256_function(library, "pre", cipher->key_len);
    *(void **)&self->gcm = gcm;
    REQUIRE(version && self->expand_gcm_key);
    cipher->runner.served_by = version();
}

struct runner *prepare_ipsec_mb(const struct task *task)
{
    struct ipsec_mb *self = allocate(sizeof *self);
    struct cipher_runner *cipher = &self->cipher;
    prepare_separate_messages(cipher, task);
    cipher->process = cipher->aead ? crypt_record : crypt_message;
    cipher->runner.served_by = imb_get_version_str();

    cpu_features features = cpu_usable(NULL);
    IMB_MGR *m = self->manager = new_manager(features);
    size_t size = cipher->key_len / 8 - 2;
    aes_gcm_enc_dec_t seal[] = {m->gcm128_enc, m->gcm192_enc, m->gcm256_enc};
    aes_gcm_enc_dec_t unseal[] = {m->gcm128_dec, m->gcm192_dec, m->gcm256_dec};
    self->gcm = cipher->encrypt ? seal[size] : unseal[size];
    self->expand_gcm_key = (aes_gcm_pre_t[]){m->gcm128_pre, m->gcm192_pre, m->gcm256_pre}[size];
    self->expand_ctr_key = (keyexp_t[]){m->keyexp_128, m->keyexp_192, m->keyexp_256}[size];
    if (cipher->aead && features & CPU_VAES && features & CPU_VCLMUL && !(features & CPU_AVX512))
        use_vaes_256(self, task->module);
    self->expand_gcm_key(cipher->cycle[0].key, &self->gcm_key);
    self->expand_ctr_key(cipher->cycle[0].key, self->round_keys[0], self->round_keys[1]);
    return &cipher->runner;
}
