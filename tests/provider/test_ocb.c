/* OCB through EVP: random calls against the default provider, and where we depart from it. */
#include <openssl/proverr.h>

#include "provider/sequence.h"

enum { BLOCK = 16, TAG = 16, AAD = 21, TEXT = 100, FAILED = PROV_R_CIPHER_OPERATION_FAILED };

static uint8_t key[32], iv[12], aad[AAD], plain[TEXT];

struct sealed {
    uint8_t text[TEXT], tag[TAG];
};

static EVP_CIPHER_CTX *ours(void **state, bool encrypting)
{
    return context_for(our_cipher(*state, "AES-256-OCB"), encrypting);
}

static int init(EVP_CIPHER_CTX *context, const uint8_t *new_key, const uint8_t *new_iv)
{
    return EVP_CipherInit_ex2(context, NULL, new_key, new_iv, -1, NULL);
}

static int update(EVP_CIPHER_CTX *context, uint8_t *out, const uint8_t *in, size_t len)
{
    return EVP_CipherUpdate(context, out, &(int){0}, in, (int)len);
}

static int final(EVP_CIPHER_CTX *context, uint8_t *out)
{
    return EVP_CipherFinal_ex(context, out, &(int){0});
}

static int get_tag(EVP_CIPHER_CTX *context, uint8_t *tag, int len)
{
    return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, len, tag);
}

static int set_tag(EVP_CIPHER_CTX *context, uint8_t *tag, int len)
{
    return EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, len, tag);
}

/* Returns whether the final call succeeded. */
static bool run_message(EVP_CIPHER_CTX *context, uint8_t *out, const uint8_t *in, size_t len)
{
    assert_true(update(context, NULL, aad, AAD) && update(context, out, in, len));
    return final(context, out + len - len % BLOCK);
}

static struct sealed sealed_by_stock(size_t len)
{
    struct sealed sealed = {0};
    EVP_CIPHER_CTX *context = context_for(stock_cipher("AES-256-OCB"), true);
    assert_true(init(context, key, iv) && run_message(context, sealed.text, plain, len));
    assert_int_equal(get_tag(context, sealed.tag, TAG), 1);
    EVP_CIPHER_CTX_free(context);
    return sealed;
}

static void assert_sealed_as_by_stock(EVP_CIPHER_CTX *context, struct sealed *sealed)
{
    const struct sealed expected = sealed_by_stock(TEXT);
    assert_int_equal(get_tag(context, sealed->tag, TAG), 1);
    assert_memory_equal(sealed, &expected, sizeof expected);
}

static void random_calls(void **state)
{
    compare_seeded(compare_ocb, (struct subject){.library = *state}, 150);
}

/* RFC 7253, appendix A: the sample with a tag of 96 bits. */
static void gives_the_published_answer(void **state)
{
    uint8_t its_key[16], nonce[12], text[40], out[40 + 12], expected[sizeof out];
    from_hex(its_key, sizeof its_key, "0f0e0d0c0b0a09080706050403020100");
    from_hex(nonce, sizeof nonce, "bbaa9988776655443322110d");
    from_hex(expected, sizeof expected,
             "1792a4e31e0755fb03e31b22116e6c2ddf9efd6e33d536f1a0124b0a55bae884ed93481529c76b6a"
             "d0c515f4d1cdd4fdac4f02aa");
    known_input(text, sizeof text);
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, "AES-128-OCB"), true);
    assert_true(set_tag(context, NULL, 12) && init(context, its_key, nonce));
    assert_true(update(context, NULL, text, sizeof text) &&
                update(context, out, text, sizeof text));
    assert_true(final(context, out + 32) && get_tag(context, out + sizeof text, 12));
    assert_memory_equal(out, expected, sizeof out);
    EVP_CIPHER_CTX_free(context);
}

/* The key was set for encryption, after which the default provider would decrypt wrongly. */
static void opens_every_length_and_no_forgery(void **state)
{
    EVP_CIPHER_CTX *context = ours(state, true);
    assert_true(init(context, key, NULL));
    for (size_t len = 0; len <= TEXT; len++) {
        struct sealed sealed = sealed_by_stock(len);
        uint8_t out[TEXT];
        assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, iv, NULL));
        assert_true(set_tag(context, sealed.tag, TAG) &&
                    run_message(context, out, sealed.text, len));
        assert_memory_equal(out, plain, len);

        const size_t at = random_below(len + TAG);
        *(at < len ? &sealed.text[at] : &sealed.tag[at - len]) ^= (uint8_t)(1 << random_below(8));
        assert_true(set_tag(context, sealed.tag, TAG) && init(context, NULL, iv));
        assert_false(run_message(context, out, sealed.text, len));
        assert_int_equal(ERR_peek_error(), 0);
    }
    EVP_CIPHER_CTX_free(context);
}

static void a_tag_belongs_to_one_message(void **state)
{
    struct sealed sealed;
    EVP_CIPHER_CTX *context = ours(state, true);
    assert_true(init(context, key, iv));
    assert_refused(get_tag(context, sealed.tag, TAG), PROV_R_INVALID_TAG_LENGTH, "only after");
    assert_true(run_message(context, sealed.text, plain, TEXT));
    assert_sealed_as_by_stock(context, &sealed);
    assert_true(init(context, NULL, iv));
    assert_refused(get_tag(context, sealed.tag, TAG), PROV_R_INVALID_TAG_LENGTH, "only after");

    uint8_t out[TEXT];
    assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, iv, NULL));
    assert_false(run_message(context, out, sealed.text, TEXT));
    assert_true(set_tag(context, sealed.tag, TAG) && final(context, out));
    assert_true(init(context, NULL, iv));
    assert_false(run_message(context, out, sealed.text, TEXT));
    EVP_CIPHER_CTX_free(context);
}

static void a_new_key_a_turn_or_a_wrong_tag_ends_the_message(void **state)
{
    for (int cause = 0; cause < 3; cause++) {
        uint8_t out[TEXT] = {0};
        EVP_CIPHER_CTX *context = ours(state, false);
        assert_true(init(context, key, iv) && set_tag(context, out, TAG));
        assert_true(update(context, out, plain, TEXT));
        if (cause == 2)
            assert_false(final(context, out));
        else
            assert_true(EVP_CipherInit_ex2(context, NULL, cause ? key : NULL, NULL, !cause, NULL));
        assert_refused(update(context, out, plain, BLOCK), FAILED, "set a new IV");
        assert_refused_quietly(final(context, out));
        EVP_CIPHER_CTX_free(context);
    }
}

/* The default provider would drop the partial blocks. */
static void a_refused_call_or_an_empty_init_changes_nothing(void **state)
{
    struct sealed sealed;
    uint8_t spare[TEXT] = {0};
    EVP_CIPHER_CTX *context = ours(state, true);
    assert_true(init(context, key, iv) && update(context, NULL, aad, AAD));
    assert_true(update(context, sealed.text, plain, 5) && init(context, NULL, NULL));
    assert_refused(update(context, spare + 1, spare, 2 * BLOCK), FAILED, "inside the input");
    assert_refused(EVP_Cipher(context, spare, spare, BLOCK) > 0, FAILED, "partial block");
    assert_refused(final(context, NULL), ERR_R_PASSED_NULL_PARAMETER, "NULL");
    assert_refused(set_tag(context, NULL, TAG + 1), PROV_R_INVALID_TAG_LENGTH, "1 to 16");
    assert_true(update(context, sealed.text, plain + 5, TEXT - 5));
    assert_true(final(context, sealed.text + TEXT - TEXT % BLOCK));
    assert_sealed_as_by_stock(context, &sealed);
    EVP_CIPHER_CTX_free(context);
}

/* Older releases of the default provider ignore the IV here, and never check the tag. */
static void evp_cipher_alone_seals_and_opens(void **state)
{
    struct sealed sealed;
    uint8_t out[TEXT];
    EVP_CIPHER_CTX *context = ours(state, true);
    assert_true(init(context, key, iv) && EVP_Cipher(context, NULL, aad, AAD) >= 0);
    assert_int_equal(EVP_Cipher(context, sealed.text, plain, TEXT), TEXT);
    assert_refused(EVP_Cipher(context, out, plain, BLOCK) > 0, FAILED, "partial block");
    assert_int_equal(EVP_Cipher(context, NULL, NULL, 0), 0);
    assert_sealed_as_by_stock(context, &sealed);

    for (int forged = 0; forged <= 1; forged++) {
        sealed.tag[0] ^= (uint8_t)forged;
        assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, iv, NULL));
        assert_true(set_tag(context, sealed.tag, TAG) && EVP_Cipher(context, NULL, aad, AAD) >= 0);
        assert_int_equal(EVP_Cipher(context, out, sealed.text, TEXT), TEXT);
        assert_memory_equal(out, plain, TEXT);
        assert_int_equal(EVP_Cipher(context, NULL, NULL, 0), -forged);
    }
    EVP_CIPHER_CTX_free(context);
}

int main(void)
{
    random_bytes(key, sizeof key);
    random_bytes(iv, sizeof iv);
    random_bytes(aad, sizeof aad);
    random_bytes(plain, sizeof plain);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls),
        cmocka_unit_test(gives_the_published_answer),
        cmocka_unit_test(opens_every_length_and_no_forgery),
        cmocka_unit_test(a_tag_belongs_to_one_message),
        cmocka_unit_test(a_new_key_a_turn_or_a_wrong_tag_ends_the_message),
        cmocka_unit_test(a_refused_call_or_an_empty_init_changes_nothing),
        cmocka_unit_test(evp_cipher_alone_seals_and_opens),
    };
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
