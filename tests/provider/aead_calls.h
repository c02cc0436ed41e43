/* Short names for EVP's calls, for the tests of CCM, SIV and GCM-SIV. */
#pragma once

#include <openssl/proverr.h>
#include <stdlib.h>

#include "provider/sequence.h"

enum { FAILED = PROV_R_CIPHER_OPERATION_FAILED };

static inline int init(EVP_CIPHER_CTX *context, const uint8_t *key, const uint8_t *iv)
{
    return EVP_CipherInit_ex2(context, NULL, key, iv, -1, NULL);
}

static inline int update(EVP_CIPHER_CTX *context, uint8_t *out, const uint8_t *in, size_t len)
{
    return EVP_CipherUpdate(context, out, &(int){0}, in, (int)len);
}

static inline int final(EVP_CIPHER_CTX *context)
{
    return EVP_CipherFinal_ex(context, (uint8_t[1]){0}, &(int){0});
}

static inline bool get_tag(EVP_CIPHER_CTX *context, uint8_t *tag, size_t len)
{
    return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, (int)len, tag) > 0;
}

static inline bool set_tag(EVP_CIPHER_CTX *context, const uint8_t *tag, size_t len)
{
    return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, (int)len, (void *)tag) > 0;
}

static inline void assert_fails_quietly(int result)
{
    assert_true(result <= 0);
    assert_int_equal(ERR_peek_error(), 0);
}

struct bytes {
    size_t len;
    uint8_t at[80];
};

static inline struct bytes hex(const char *digits)
{
    struct bytes bytes;
    bytes.len = from_hex(bytes.at, sizeof bytes.at, digits);
    return bytes;
}

/* Each prepares a context of either direction for its text: key, nonce and AAD. */
typedef void prepare_fn(EVP_CIPHER_CTX *context, const void *message, size_t text_len);

/* Checks both directions against a known answer, and that a wrong tag fails. */
static inline void assert_known_answer(const struct library *library, const char *name,
                                       prepare_fn *prepare, const void *message, struct bytes plain,
                                       struct bytes sealed, struct bytes tag)
{
    struct bytes out = {0}, our_tag = {0};
    EVP_CIPHER_CTX *context = context_for(our_cipher(library, name), true);
    prepare(context, message, plain.len);
    assert_true(update(context, out.at, plain.at, plain.len) && final(context));
    assert_true(get_tag(context, our_tag.at, tag.len));
    assert_int_equal(sealed.len, plain.len);
    assert_memory_equal(out.at, sealed.at, sealed.len);
    assert_memory_equal(our_tag.at, tag.at, tag.len);

    for (int is_forged = 0; is_forged < 2; is_forged++) {
        tag.at[tag.len - 1] ^= (uint8_t)is_forged;
        assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, NULL, NULL));
        prepare(context, message, plain.len);
        assert_true(set_tag(context, tag.at, tag.len));
        assert_int_equal(update(context, out.at, sealed.at, sealed.len) && final(context),
                         !is_forged);
        if (!is_forged)
            assert_memory_equal(out.at, plain.at, plain.len);
    }
    ERR_clear_error();
    EVP_CIPHER_CTX_free(context);
}

/* The text ends at an inaccessible page, and is encrypted in place and back. */
static inline void assert_equals_stock(const struct library *library, const char *name,
                                       prepare_fn *prepare, const void *message, size_t len)
{
    struct guarded memory = guarded_new(len);
    uint8_t *text = memory.end - len, *plain = malloc(2 * len), *expected = plain + len;
    uint8_t tag[16], expected_tag[16];
    random_bytes(plain, len);
    memcpy(text, plain, len);

    EVP_CIPHER_CTX *stock = context_for(stock_cipher(name), true);
    EVP_CIPHER_CTX *ours = context_for(our_cipher(library, name), true);
    prepare(stock, message, len);
    prepare(ours, message, len);
    assert_true(update(stock, expected, plain, len) && get_tag(stock, expected_tag, sizeof tag));
    assert_true(update(ours, text, text, len) && get_tag(ours, tag, sizeof tag));
    assert_memory_equal(text, expected, len);
    assert_memory_equal(tag, expected_tag, sizeof tag);

    assert_true(EVP_DecryptInit_ex2(ours, NULL, NULL, NULL, NULL));
    prepare(ours, message, len);
    assert_true(set_tag(ours, tag, sizeof tag) && update(ours, text, text, len) && final(ours));
    assert_memory_equal(text, plain, len);

    EVP_CIPHER_CTX_free(stock);
    EVP_CIPHER_CTX_free(ours);
    free(plain);
    guarded_free(memory);
}

/* Every short length, and those around the turns that the modes take. */
static inline void assert_lengths_equal_stock(const struct library *library, const char *name,
                                              prepare_fn *prepare, const void *message)
{
    static const size_t long_lengths[] = {8191, 8192, 8209, 16384, 16385, 40007};
    for (size_t len = 1; len <= 66; len++)
        assert_equals_stock(library, name, prepare, message, len);
    for (size_t i = 0; i < COUNT_OF(long_lengths); i++)
        assert_equals_stock(library, name, prepare, message, long_lengths[i]);
}
