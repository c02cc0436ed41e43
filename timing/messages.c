#include "messages.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_GROWTH = 24 }; /* Of a message, when it is wrapped or made a TLS 1.2 record. */

static void step(struct runner *runner)
{
    struct cipher_runner *cipher = (struct cipher_runner *)runner;
    const struct message *messages = cipher->cycle + cipher->next++ % 4 * cipher->per_step;
    for (size_t i = 0; i < cipher->per_step; i++)
        cipher->process(cipher, &messages[i]);
}

EVP_CIPHER_CTX *keyed_context(const struct cipher_runner *cipher, const struct message *message,
                              const EVP_CIPHER *algorithm, ENGINE *engine, bool encrypt)
{
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    REQUIRE(ctx && EVP_CipherInit_ex(ctx, algorithm, engine, NULL, NULL, encrypt));
    if (cipher->mode == MODE_CCM) {
        REQUIRE(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_IVLEN, NONCE_LEN, NULL) > 0);
        REQUIRE(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, TAG_LEN, NULL) > 0);
    }
    REQUIRE(EVP_CipherInit_ex(ctx, NULL, NULL, message->key, iv_of(cipher, message), encrypt));
    /* Not for the other modes: EVP would tell them again at every init. */
    if (cipher->mode == MODE_ECB || cipher->mode == MODE_CBC)
        REQUIRE(EVP_CIPHER_CTX_set_padding(ctx, 0));
    return ctx;
}

/* Stock encrypts the data into `out`, and fills in the message's tag. Returns the length. */
static size_t seal(const struct cipher_runner *cipher, const char *name, struct message *message,
                   uint8_t *out)
{
    EVP_CIPHER *algorithm = EVP_CIPHER_fetch(NULL, name, "provider=default");
    EVP_CIPHER_CTX *ctx = keyed_context(cipher, message, algorithm, NULL, true);
    int len = (int)message->len, written, last;
    if (cipher->mode == MODE_CCM)
        REQUIRE(EVP_EncryptUpdate(ctx, NULL, &written, NULL, len));
    if (cipher->aead)
        REQUIRE(EVP_EncryptUpdate(ctx, NULL, &written, cipher->aad, AAD_LEN));
    REQUIRE(EVP_EncryptUpdate(ctx, out, &written, cipher->data, len));
    REQUIRE(EVP_EncryptFinal_ex(ctx, out + written, &last));
    if (cipher->aead)
        REQUIRE(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_GET_TAG, TAG_LEN, message->tag) > 0);
    EVP_CIPHER_CTX_free(ctx);
    EVP_CIPHER_free(algorithm);
    return (size_t)written + (size_t)last;
}

/* Where the keystream does not depend on the data, to encrypt the data is to decrypt it. */
static void find_tags(struct cipher_runner *cipher, const struct task *task)
{
    for (size_t i = 0; i < 4 * cipher->per_step; i++) {
        uint8_t *discarded = allocate(cipher->cycle[i].len);
        seal(cipher, task->algorithm, &cipher->cycle[i], cipher->data);
        seal(cipher, task->algorithm, &cipher->cycle[i], discarded);
        free(discarded);
    }
}

/* The other modes that check their input read it from elsewhere, so that it stays valid. */
static void keep_inputs_apart(struct cipher_runner *cipher, const struct task *task)
{
    /* Fewer inputs take less of the cache. */
    size_t distinct = cipher->per_step * (cipher->fresh_key ? 2 : 1);
    for (size_t i = 0; i < distinct; i++) {
        struct message *message = &cipher->cycle[i];
        uint8_t *in = test_data(message->len + MAX_GROWTH, task->offset);
        if (!cipher->encrypt)
            message->len = seal(cipher, task->algorithm, message, in);
        message->in = in;
    }
    for (size_t i = distinct; i < 4 * cipher->per_step; i++)
        cipher->cycle[i] = cipher->cycle[i % distinct];
}

void prepare_messages(struct cipher_runner *cipher, const struct task *task)
{
    const struct cipher_row *row = cipher_named(task->algorithm);
    if (!row)
        fail("Tranche has no cipher named %s", task->algorithm);
    cipher->mode = row->mode;
    cipher->key_len = row->key_len;
    cipher->aead = mode_facts[row->mode].is_aead;
    cipher->wraps = mode_facts[row->mode].evp_mode == EVP_CIPH_WRAP_MODE;
    cipher->encrypt = !strstr(task->operation, "decrypt");
    cipher->fresh_key = same(task->fresh, "key");
    cipher->fresh_iv = cipher->fresh_key || same(task->fresh, "iv");
    cipher->per_step = task->size_count;
    memset(cipher->aad, 0x17, AAD_LEN);

    size_t half = 2 * task->size_count, longest = 0;
    for (size_t i = 0; i < task->size_count; i++)
        longest = task->sizes[i] > longest ? task->sizes[i] : longest;
    cipher->data = test_data(longest + MAX_GROWTH, task->offset);
    cipher->tag = cipher->data + longest;
    cipher->runner = (struct runner){step, cipher->data, longest + TAG_LEN, NULL};
    if (row->mode == MODE_DES3_WRAP && cipher->encrypt)
        cipher->runner.result_len = 0; /* Its IV is random. */
    else if (cipher->wraps && !cipher->encrypt)
        cipher->runner.result_len = longest; /* What follows the key is working space. */

    uint32_t counter = 0;
    for (size_t i = 0; i < half; i++) {
        struct message *message = &cipher->cycle[i];
        message->in = cipher->data;
        message->len = task->sizes[i % task->size_count];
        for (size_t j = 0; j < sizeof message->key; j++)
            message->key[j] = (uint8_t)(29 * j + (cipher->fresh_key ? i : 0));
        memset(message->iv, 0xa5, 12);
        for (int j = 0; j < 4; j++)
            message->iv[15 - j] = (uint8_t)(counter >> 8 * j);
        message->counter = counter;
        counter += (uint32_t)((message->len + 15) / 16);
        cipher->cycle[half + i] = *message;
    }

    if (!cipher->encrypt && (row->mode == MODE_GCM || row->mode == MODE_CCM))
        find_tags(cipher, task);
    else if (cipher->wraps || (cipher->aead && !cipher->encrypt))
        keep_inputs_apart(cipher, task);
}

void prepare_separate_messages(struct cipher_runner *cipher, const struct task *task)
{
    prepare_messages(cipher, task);
    if (cipher_named(task->algorithm)->primitive->family != FAMILY_AES ||
        (cipher->mode != MODE_GCM && cipher->mode != MODE_CTR))
        fail("%s is timed only on AES-CTR and AES-GCM", task->who);
    for (size_t i = 0; i < task->size_count; i++)
        if (!cipher->fresh_iv && task->sizes[i] % 16)
            fail("%s cannot resume in mid-block: give each message a fresh IV", task->who);
}
