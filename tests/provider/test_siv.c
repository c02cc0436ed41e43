/* SIV's known answers, and the calls on which the default provider is wrong or unsafe. */
#include "provider/aead_calls.h"

enum { TAG = 16, TEXT = 10 };

struct message {
    const char *key, *aad[4]; /* The list ends at NULL. */
};

static const struct message usual = {
    "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
    "202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f",
    {"616263", "", "000102030405060708090a0b0c0d0e0f"},
};

static const uint8_t plain[TEXT] = "plaintext";

static void prepare(EVP_CIPHER_CTX *context, const void *given, size_t text_len)
{
    (void)text_len;
    const struct message *message = given;
    const struct bytes key = hex(message->key);
    assert_true(init(context, key.at, NULL));
    for (const char *const *digits = message->aad; *digits; digits++) {
        const struct bytes aad = hex(*digits);
        assert_true(update(context, NULL, aad.at, aad.len));
    }
}

static EVP_CIPHER_CTX *ours(void **state, bool encrypting)
{
    return context_for(our_cipher(*state, "AES-128-SIV"), encrypting);
}

struct sealed {
    uint8_t text[TEXT], tag[TAG];
};

static struct sealed seal(EVP_CIPHER_CTX *context)
{
    struct sealed sealed;
    assert_true(update(context, sealed.text, plain, TEXT) && final(context));
    assert_true(get_tag(context, sealed.tag, TAG));
    return sealed;
}

static struct sealed sealed_by_stock(void)
{
    EVP_CIPHER_CTX *context = context_for(stock_cipher("AES-128-SIV"), true);
    prepare(context, &usual, TEXT);
    struct sealed sealed = seal(context);
    EVP_CIPHER_CTX_free(context);
    return sealed;
}

static void assert_seals_as_stock(EVP_CIPHER_CTX *context)
{
    struct sealed expected = sealed_by_stock(), sealed = seal(context);
    assert_memory_equal(&sealed, &expected, sizeof sealed);
}

static void rfc_5297_appendix_a(void **state)
{
    const struct message deterministic = {
        "fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff",
        {"101112131415161718191a1b1c1d1e1f2021222324252627"},
    };
    assert_known_answer(*state, "AES-128-SIV", prepare, &deterministic,
                        hex("112233445566778899aabbccddee"), hex("40c02b9690c4dc04daef7f6afe5c"),
                        hex("85632d07c6e8f37f950acd320a2ecc93"));

    const struct message with_nonce = {
        "7f7e7d7c7b7a79787776757473727170404142434445464748494a4b4c4d4e4f",
        {"00112233445566778899aabbccddeeffdeaddadadeaddadaffeeddccbbaa99887766554433221100",
         "102030405060708090a0", "09f911029d74e35bd84156c5635688c0"},
    };
    assert_known_answer(*state, "AES-128-SIV", prepare, &with_nonce,
                        hex("7468697320697320736f6d6520706c61696e7465787420746f20656e63727970"
                            "74207573696e67205349562d414553"),
                        hex("cb900f2fddbe404326601965c889bf17dba77ceb094fa663b7a3f748ba8af829"
                            "ea64ad544a272e9c485b62a3fd5c0d"),
                        hex("7bdb6e3b432667eb06f4d14bff2fbd0f"));
}

static void lengths_equal_stock(void **state)
{
    assert_lengths_equal_stock(*state, "AES-256-SIV", prepare, &usual);
}

static void a_refused_call_loses_nothing(void **state)
{
    uint8_t out[TAG] = {0};
    EVP_CIPHER_CTX *context = ours(state, true);
    assert_refused(update(context, NULL, plain, TEXT), PROV_R_NO_KEY_SET, "no key");
    assert_fails_quietly(final(context));
    prepare(context, &usual, TEXT);
    assert_refused(update(context, out + 1, out, TEXT), FAILED, "starts inside");
    assert_refused(get_tag(context, out, TAG), PROV_R_FAILED_TO_SET_PARAMETER, "after encryption");
    assert_seals_as_stock(context);
    /* The default provider would take it, and leave it unauthenticated. */
    assert_refused(update(context, NULL, plain, TEXT), FAILED, "message is over");
    EVP_CIPHER_CTX_free(context);
}

/* After a text of under 16 bytes, the default provider's next is not the standard's. */
static void speed_repeats_the_list_of_aad(void **state)
{
    EVP_CIPHER_CTX *context = ours(state, true);
    prepare(context, &usual, TEXT);
    assert_int_equal(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_SET_SPEED, 1, NULL), 1);
    assert_seals_as_stock(context);
    assert_seals_as_stock(context);
    EVP_CIPHER_CTX_free(context);
}

static void a_verdict_does_not_outlast_its_message(void **state)
{
    const struct sealed sealed = sealed_by_stock();
    uint8_t out[TEXT];
    EVP_CIPHER_CTX *context = ours(state, false);
    for (int change = 0; change < 3; change++) {
        prepare(context, &usual, TEXT);
        assert_true(set_tag(context, sealed.tag, TAG) && update(context, out, sealed.text, TEXT));
        assert_true(set_tag(context, sealed.tag, TAG) && set_tag(context, NULL, TAG));
        assert_true(final(context));
        if (change == 0)
            assert_true(init(context, NULL, NULL));
        else if (change == 1)
            assert_true(set_tag(context, (uint8_t[TAG]){0}, TAG));
        else
            assert_fails_quietly(update(context, out, sealed.text, TEXT));
        assert_fails_quietly(final(context));
    }
    EVP_CIPHER_CTX_free(context);
}

static void sequences_equal_stock(void **state)
{
    compare_seeded(compare_siv, (struct subject){.library = *state}, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rfc_5297_appendix_a),
        cmocka_unit_test(lengths_equal_stock),
        cmocka_unit_test(a_refused_call_loses_nothing),
        cmocka_unit_test(speed_repeats_the_list_of_aad),
        cmocka_unit_test(a_verdict_does_not_outlast_its_message),
        cmocka_unit_test(sequences_equal_stock),
    };
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
