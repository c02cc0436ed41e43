/* GCM-SIV's known answers, and the calls on which the default provider is wrong or unsafe. */
#include "provider/aead_calls.h"

enum { TAG = 16, TEXT = 40, HELD_AAD = 512, SKIPPED = 77 };

static uint8_t noise[3000];

struct message {
    const uint8_t *key, *nonce, *aad;
    size_t aad_len;
};

static const struct message usual = {noise, noise + 50, noise + 70, 21};

static void prepare(EVP_CIPHER_CTX *context, const void *given, size_t text_len)
{
    (void)text_len;
    const struct message *message = given;
    assert_true(init(context, message->key, message->nonce));
    assert_true(update(context, NULL, message->aad, message->aad_len));
}

static EVP_CIPHER_CTX *ours(void **state)
{
    return context_for(our_cipher(*state, "AES-128-GCM-SIV"), true);
}

struct sealed {
    uint8_t text[TEXT], tag[TAG];
};

static struct sealed seal(EVP_CIPHER_CTX *context)
{
    struct sealed sealed;
    assert_true(update(context, sealed.text, noise, TEXT) && final(context));
    assert_true(get_tag(context, sealed.tag, TAG));
    return sealed;
}

static void assert_seals_as_stock(EVP_CIPHER_CTX *context, size_t aad_len)
{
    struct message message = usual;
    message.aad_len = aad_len;
    EVP_CIPHER_CTX *stock = context_for(stock_cipher("AES-128-GCM-SIV"), true);
    prepare(stock, &message, TEXT);
    struct sealed expected = seal(stock), sealed = seal(context);
    assert_memory_equal(&sealed, &expected, sizeof sealed);
    EVP_CIPHER_CTX_free(stock);
}

static void rfc_8452_appendix_c(void **state)
{
    static const char key_128[] = "01000000000000000000000000000000",
                      key_256[] =
                          "0100000000000000000000000000000000000000000000000000000000000000",
                      zeros[] = "0000000000000000000000000000000000000000000000000000000000000000",
                      nonce_3[] = "030000000000000000000000";
    static const struct {
        const char *key, *nonce, *aad, *plain, *sealed, *tag;
    } examples[] = {
        {key_128, nonce_3, "", "", "", "dc20e2d83f25705bb49e439eca56de25"},
        {key_128, nonce_3, "", "0100000000000000", "b5d839330ac7b786",
         "578782fff6013b815b287c22493a364c"},
        {key_128, nonce_3, "01", "0200000000000000", "1e6daba35669f427",
         "3b0a1a2560969cdf790d99759abd1508"},
        {key_256, nonce_3, "", "", "", "07f5f4169bbf55a8400cd47ea6fd400f"},
        {key_256, nonce_3, "", "0100000000000000", "c2ef328e5c71c83b",
         "843122130f7364b761e0b97427e3df28"},
        /* In these two the counter wraps. */
        {zeros, zeros, "", "000000000000000000000000000000004db923dc793ee6497c76dcc03a98e108",
         "f3f80f2cf0cb2dd9c5984fcda908456cc537703b5ba70324a6793a7bf218d3ea",
         "ffffffff000000000000000000000000"},
        {zeros, zeros, "", "eb3640277c7ffd1303c7a542d02d3e4c0000000000000000",
         "18ce4f0b8cb4d0cac65fea8f79257b20888e53e72299e56d", "ffffffff000000000000000000000000"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const struct bytes key = hex(examples[i].key), nonce = hex(examples[i].nonce);
        const struct bytes aad = hex(examples[i].aad);
        assert_known_answer(*state, key.len == 16 ? "AES-128-GCM-SIV" : "AES-256-GCM-SIV", prepare,
                            &(struct message){key.at, nonce.at, aad.at, aad.len},
                            hex(examples[i].plain), hex(examples[i].sealed), hex(examples[i].tag));
    }
}

static void lengths_equal_stock(void **state)
{
    assert_lengths_equal_stock(*state, "AES-192-GCM-SIV", prepare, &usual);
}

/* The default provider would authenticate the AAD of all earlier messages too. */
static void each_message_has_its_own_aad(void **state)
{
    EVP_CIPHER_CTX *context = ours(state);
    prepare(context, &usual, TEXT);
    assert_seals_as_stock(context, usual.aad_len);
    prepare(context, &usual, TEXT);
    prepare(context, &usual, TEXT);
    assert_seals_as_stock(context, usual.aad_len);
    assert_true(init(context, NULL, usual.nonce));
    assert_seals_as_stock(context, 0);
    EVP_CIPHER_CTX_free(context);
}

/* At an empty piece, the default provider would forget those before it. */
static void aad_comes_in_any_pieces(void **state)
{
    EVP_CIPHER_CTX *context = ours(state);
    for (size_t piece = 1; piece < 1400; piece += piece / 4 + 1) {
        size_t len = 0;
        assert_true(init(context, usual.key, usual.nonce));
        for (; len < 1400; len += piece)
            assert_true(update(context, NULL, usual.aad + len, piece) &&
                        update(context, NULL, usual.aad, 0));
        assert_seals_as_stock(context, len);
    }
    EVP_CIPHER_CTX_free(context);
}

static void only_short_aad_may_precede_the_key_and_nonce(void **state)
{
    EVP_CIPHER_CTX *context = ours(state);
    assert_true(update(context, NULL, usual.aad, HELD_AAD));
    assert_refused(update(context, NULL, usual.aad, 1), FAILED, "must follow the key");
    assert_true(init(context, usual.key, NULL) && init(context, NULL, usual.nonce));
    assert_seals_as_stock(context, HELD_AAD);

    assert_true(init(context, usual.key, NULL) && update(context, NULL, usual.aad, HELD_AAD + 1));
    assert_true(init(context, NULL, usual.nonce));
    assert_refused(update(context, (uint8_t[TEXT]){0}, noise, TEXT), FAILED, "must follow the key");
    assert_fails_quietly(final(context));
    prepare(context, &usual, TEXT);
    assert_seals_as_stock(context, usual.aad_len);
    EVP_CIPHER_CTX_free(context);
}

static void a_refused_call_loses_nothing(void **state)
{
    uint8_t out[TEXT + 1] = {0};
    EVP_CIPHER_CTX *context = ours(state);
    /* The default provider would encrypt under a key of zeros. */
    assert_true(init(context, NULL, usual.nonce));
    assert_refused(update(context, out, noise, TEXT), PROV_R_NO_KEY_SET, "no key");
    prepare(context, &usual, TEXT);
    assert_refused(update(context, out + 1, out, TEXT), FAILED, "starts inside");
    assert_refused(get_tag(context, out, TAG), PROV_R_FAILED_TO_SET_PARAMETER, "after encryption");
    assert_seals_as_stock(context, usual.aad_len);
    assert_refused(update(context, NULL, noise, 1), FAILED, "AAD must precede");
    EVP_CIPHER_CTX_free(context);
}

static void the_final_call_covers_an_empty_text(void **state)
{
    const struct bytes key = hex("01000000000000000000000000000000");
    const struct bytes nonce = hex("030000000000000000000000");
    const struct bytes expected = hex("dc20e2d83f25705bb49e439eca56de25");
    uint8_t tag[TAG];
    EVP_CIPHER_CTX *context = ours(state);
    assert_true(init(context, key.at, nonce.at) && final(context) && get_tag(context, tag, TAG));
    assert_memory_equal(tag, expected.at, TAG);

    assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, nonce.at, NULL));
    assert_true(set_tag(context, tag, TAG) && final(context));
    assert_true(init(context, NULL, nonce.at) && set_tag(context, (uint8_t[TAG]){0}, TAG));
    assert_fails_quietly(final(context));
    assert_true(EVP_EncryptInit_ex2(context, NULL, NULL, NULL, NULL));
    assert_refused(get_tag(context, tag, TAG), PROV_R_FAILED_TO_SET_PARAMETER, "after encryption");
    EVP_CIPHER_CTX_free(context);
}

static void sequences_equal_stock(void **state)
{
    if (!OPENSSL_VERSION_PREREQ(3, 5))
        skip();
    compare_seeded(compare_gcm_siv, (struct subject){.library = *state}, 50);
}

int main(void)
{
    if (!stock_has(cipher_named("AES-128-GCM-SIV")))
        return SKIPPED;
    random_bytes(noise, sizeof noise);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rfc_8452_appendix_c),
        cmocka_unit_test(lengths_equal_stock),
        cmocka_unit_test(each_message_has_its_own_aad),
        cmocka_unit_test(aad_comes_in_any_pieces),
        cmocka_unit_test(only_short_aad_may_precede_the_key_and_nonce),
        cmocka_unit_test(a_refused_call_loses_nothing),
        cmocka_unit_test(the_final_call_covers_an_empty_text),
        cmocka_unit_test(sequences_equal_stock),
    };
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
