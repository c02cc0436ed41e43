/* libgcrypt, called directly, without the CPU features that are hidden from Tranche. */
#include <gcrypt.h>
#include <stdio.h>

#include "messages.h"
#include "timer.h"

struct libgcrypt {
    struct cipher_runner cipher;
    gcry_cipher_hd_t handle;
    size_t block_bytes;
};

static const struct {
    const char *name;
    cpu_features stands_for;
} hardware_features[] = {
    {"intel-ssse3", CPU_SSSE3},
    {"intel-sse4.1", CPU_SSSE3},
    {"intel-avx", CPU_AVX2},
    {"intel-avx2", CPU_AVX2},
    {"intel-bmi2", CPU_AVX2},
    {"intel-avx512", CPU_AVX512},
    {"intel-aesni", CPU_AES},
    {"intel-pclmul", CPU_CLMUL},
    {"intel-vaes-vpclmul", CPU_VAES | CPU_VCLMUL},
    {"intel-gfni", CPU_GFNI},
};

/* Its ciphertext stealing orders the last blocks otherwise, so that is left out. */
static const int modes[MODE_COUNT] = {
    [MODE_ECB] = GCRY_CIPHER_MODE_ECB,         [MODE_CBC] = GCRY_CIPHER_MODE_CBC,
    [MODE_CFB] = GCRY_CIPHER_MODE_CFB,         [MODE_CFB8] = GCRY_CIPHER_MODE_CFB8,
    [MODE_OFB] = GCRY_CIPHER_MODE_OFB,         [MODE_CTR] = GCRY_CIPHER_MODE_CTR,
    [MODE_XTS] = GCRY_CIPHER_MODE_XTS,         [MODE_GCM] = GCRY_CIPHER_MODE_GCM,
    [MODE_CCM] = GCRY_CIPHER_MODE_CCM,         [MODE_OCB] = GCRY_CIPHER_MODE_OCB,
    [MODE_SIV] = GCRY_CIPHER_MODE_SIV,         [MODE_WRAP] = GCRY_CIPHER_MODE_AESWRAP,
    [MODE_GCM_SIV] = GCRY_CIPHER_MODE_GCM_SIV,
};

/* Returns its version. */
static const char *start_library(void)
{
    cpu_features hidden = cpu_detect() & ~cpu_usable(NULL);
    /* An older version refuses the names of features that it cannot use anyway. */
    for (size_t i = 0; i < COUNT_OF(hardware_features); i++)
        if (hidden & hardware_features[i].stands_for)
            gcry_control(GCRYCTL_DISABLE_HWF, hardware_features[i].name, NULL);
    return gcry_check_version(NULL);
}

/* Its number for the cipher, or 0 if it cannot compute what OpenSSL does for this row. */
static int algorithm_of(const struct cipher_row *row)
{
    size_t bits = 8u * row->key_len / (row->mode == MODE_XTS || row->mode == MODE_SIV ? 2 : 1);
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s%zu", row->primitive->name, bits);
    if (!modes[row->mode] || (row->mode == MODE_GCM_SIV && bits == 192))
        return 0;
    if (row->primitive->family == FAMILY_DES)
        return bits == 192 ? GCRY_CIPHER_3DES : 0;
    if (row->primitive->family == FAMILY_SM4)
        return row->mode == MODE_XTS ? 0 : GCRY_CIPHER_SM4;
    return gcry_cipher_map_name(name);
}

bool libgcrypt_has(const struct cipher_row *row)
{
    return start_library() && algorithm_of(row);
}

static void set_iv(struct libgcrypt *self, const struct message *message)
{
    if (self->cipher.mode == MODE_CTR)
        REQUIRE(!gcry_cipher_setctr(self->handle, message->iv, self->block_bytes));
    else if (self->cipher.mode != MODE_ECB && !self->cipher.wraps)
        REQUIRE(!gcry_cipher_setiv(self->handle, message->iv, self->block_bytes));
}

static void crypt_data(struct libgcrypt *self, const struct message *message)
{
    enum { WRAPPING_BYTES = 8 };
    size_t room = message->len + WRAPPING_BYTES;
    REQUIRE(!(self->cipher.encrypt ? gcry_cipher_encrypt : gcry_cipher_decrypt)(
        self->handle, self->cipher.data, room, message->in, message->len));
}

static void crypt_message(struct cipher_runner *cipher, const struct message *message)
{
    struct libgcrypt *self = (struct libgcrypt *)cipher;
    if (cipher->fresh_key)
        REQUIRE(!gcry_cipher_setkey(self->handle, message->key, cipher->key_len));
    if (cipher->fresh_iv)
        set_iv(self, message);
    crypt_data(self, message);
}

static void crypt_record(struct cipher_runner *cipher, const struct message *message)
{
    struct libgcrypt *self = (struct libgcrypt *)cipher;
    gcry_cipher_hd_t handle = self->handle;
    bool tag_is_the_iv = cipher->mode == MODE_SIV || cipher->mode == MODE_GCM_SIV;
    if (tag_is_the_iv)
        REQUIRE(!gcry_cipher_reset(handle));
    if (cipher->fresh_key)
        REQUIRE(!gcry_cipher_setkey(handle, message->key, cipher->key_len));
    if (cipher->mode != MODE_SIV)
        REQUIRE(!gcry_cipher_setiv(handle, nonce_of(message), NONCE_LEN));
    if (cipher->mode == MODE_CCM) {
        uint64_t lengths[] = {message->len, AAD_LEN, TAG_LEN};
        REQUIRE(!gcry_cipher_ctl(handle, GCRYCTL_SET_CCM_LENGTHS, lengths, sizeof lengths));
    }
    REQUIRE(!gcry_cipher_authenticate(handle, cipher->aad, AAD_LEN));
    if (cipher->mode == MODE_OCB)
        REQUIRE(!gcry_cipher_final(handle));
    if (tag_is_the_iv && !cipher->encrypt)
        REQUIRE(!gcry_cipher_set_decryption_tag(handle, message->tag, TAG_LEN));
    crypt_data(self, message);
    if (cipher->encrypt)
        REQUIRE(!gcry_cipher_gettag(handle, cipher->tag, TAG_LEN));
    else if (!tag_is_the_iv)
        REQUIRE(!gcry_cipher_checktag(handle, message->tag, TAG_LEN));
}

struct runner *prepare_libgcrypt(const struct task *task)
{
    struct libgcrypt *self = allocate(sizeof *self);
    struct cipher_runner *cipher = &self->cipher;
    prepare_messages(cipher, task);
    cipher->process = cipher->aead ? crypt_record : crypt_message;
    cipher->runner.served_by = start_library();

    const struct cipher_row *row = cipher_named(task->algorithm);
    if (!algorithm_of(row))
        fail("libgcrypt %s has no %s", cipher->runner.served_by, task->algorithm);
    self->block_bytes = row->primitive->block_bytes;
    REQUIRE(!gcry_cipher_open(&self->handle, algorithm_of(row), modes[row->mode], 0));
    REQUIRE(!gcry_cipher_setkey(self->handle, cipher->cycle->key, cipher->key_len));
    if (!cipher->aead)
        set_iv(self, cipher->cycle);
    return &cipher->runner;
}
