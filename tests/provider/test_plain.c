/* CTR, ECB, CBC and Trivium: what the random sequences cannot compare, or would seldom reach. */
#include <openssl/prov_ssl.h>
#include <openssl/proverr.h>

#include "provider/library.h"
#include "reference/trivium.h"

enum { TEXT = 72 * LANE_BYTES, FAILED = PROV_R_CIPHER_OPERATION_FAILED };

static uint8_t key[16], iv[16], plain[TEXT];

static EVP_CIPHER_CTX *keyed(EVP_CIPHER *cipher, bool encrypting)
{
    EVP_CIPHER_CTX *context = context_for(cipher, encrypting);
    assert_true(EVP_CipherInit_ex2(context, NULL, key, iv, -1, NULL));
    return context;
}

static int update(EVP_CIPHER_CTX *context, uint8_t *out, const uint8_t *in, size_t len)
{
    return EVP_CipherUpdate(context, out, &(int){0}, in, (int)len);
}

static int set_number(EVP_CIPHER_CTX *context, const char *name, size_t value)
{
    OSSL_PARAM params[] = {OSSL_PARAM_size_t(name, &value), OSSL_PARAM_END};
    return EVP_CIPHER_CTX_set_params(context, params);
}

struct ctr_result {
    uint8_t text[TEXT], next_iv[16];
    int num;
};

static struct ctr_result run_ctr(EVP_CIPHER_CTX *context, const uint8_t *counter, size_t len)
{
    struct ctr_result result = {0};
    assert_true(!counter || EVP_EncryptInit_ex2(context, NULL, NULL, counter, NULL));
    assert_true(update(context, result.text, plain, len));
    assert_true(EVP_CIPHER_CTX_get_updated_iv(context, result.next_iv, 16));
    result.num = EVP_CIPHER_CTX_get_num(context);
    return result;
}

static void assert_same_ctr(EVP_CIPHER_CTX *ours, EVP_CIPHER_CTX *stock, const uint8_t *counter,
                            size_t len)
{
    struct ctr_result got = run_ctr(ours, counter, len), expected = run_ctr(stock, counter, len);
    assert_memory_equal(&got, &expected, sizeof got);
    ERR_clear_error(); /* OpenSSL 3.5 leaves one behind whenever it gives an IV. */
}

static void ctr_carries_through_all_128_bits(void **state)
{
    EVP_CIPHER_CTX *ours = keyed(our_cipher(*state, "AES-128-CTR"), true);
    EVP_CIPHER_CTX *stock = keyed(stock_cipher("AES-128-CTR"), true);
    for (size_t ones = 1; ones <= 16; ones++) {
        for (size_t before_carry = 0; before_carry < TEXT / LANE_BYTES; before_carry++) {
            uint8_t counter[16] = {0};
            memset(counter + 16 - ones, 0xff, ones);
            counter[15] -= (uint8_t)before_carry;
            assert_same_ctr(ours, stock, counter, TEXT - ones % 2);
        }
    }
    EVP_CIPHER_CTX_free(ours);
    EVP_CIPHER_CTX_free(stock);
}

static void spare_keystream_never_shows(void **state)
{
    EVP_CIPHER_CTX *ours = keyed(our_cipher(*state, "AES-128-CTR"), true);
    EVP_CIPHER_CTX *stock = keyed(stock_cipher("AES-128-CTR"), true);
    for (int i = 0; i < 1000; i++)
        assert_same_ctr(ours, stock, NULL, random_below(i % 10 ? 40 : TEXT));
    EVP_CIPHER_CTX_free(ours);
    EVP_CIPHER_CTX_free(stock);
}

static void ctr_refuses_what_it_cannot_do(void **state)
{
    uint8_t text[TEXT];
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, "AES-128-CTR"), true);
    assert_refused(update(context, text, plain, 0), PROV_R_NO_KEY_SET, "no key");
    assert_true(EVP_EncryptInit_ex2(context, NULL, key, iv, NULL));
    assert_refused(update(context, text + 1, text, 2), FAILED, "inside the input");
    assert_refused(update(context, NULL, text, 2), ERR_R_PASSED_NULL_PARAMETER, "is NULL");
    assert_refused(set_number(context, "num", 5), PROV_R_FAILED_TO_GET_PARAMETER, "reset to 0");
    assert_refused(set_number(context, "tls-version", TLS1_2_VERSION), FAILED, "need CBC");
    EVP_CIPHER_CTX_free(context);
}

static void block_modes_refuse_what_they_cannot_do(void **state)
{
    uint8_t text[TEXT] = {0};
    EVP_CIPHER_CTX *context = keyed(our_cipher(*state, "AES-128-CBC"), true);
    assert_refused(update(context, text + 16, text, 32), FAILED, "inside the input");
    assert_refused(EVP_Cipher(context, text, plain, 17), PROV_R_WRONG_FINAL_BLOCK_LENGTH, "whole");
    assert_refused(set_number(context, "tls-mac-size", 65), FAILED, "at most 64 bytes");

    assert_true(EVP_DecryptInit_ex2(context, NULL, key, NULL, NULL) &&
                update(context, text, plain, 15));
    assert_refused(EVP_DecryptFinal_ex(context, text, &(int){0}), PROV_R_WRONG_FINAL_BLOCK_LENGTH,
                   "whole");

    EVP_CIPHER_CTX *stock = keyed(stock_cipher("AES-128-CBC"), true);
    memset(text, 17, 32);
    assert_true(update(stock, text, text, 32));
    assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, iv, NULL) &&
                update(context, text, text, 32));
    assert_refused(EVP_DecryptFinal_ex(context, text, &(int){0}), PROV_R_BAD_DECRYPT,
                   "bad padding");
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_CTX_free(stock);
}

/* With the default provider, that works for Camellia and Triple-DES. */
static void a_block_mode_turns_around_on_its_old_key(void **state)
{
    const char *names[] = {"DES-EDE-CBC", "CAMELLIA-128-CBC", "CAMELLIA-128-CBC-CTS",
                           "AES-128-ECB"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint8_t text[64];
        EVP_CIPHER_CTX *context = keyed(our_cipher(*state, names[i]), true);
        assert_true(update(context, text, plain, 48));
        assert_memory_not_equal(text, plain, 32);
        assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, iv, NULL) &&
                    update(context, text, text, 48));
        assert_memory_equal(text, plain, 32);
        EVP_CIPHER_CTX_free(context);
    }
}

static void a_block_of_padding_needs_no_buffer(void **state)
{
    uint8_t text[48];
    int len = -1;
    EVP_CIPHER_CTX *stock = keyed(stock_cipher("AES-128-CBC"), true);
    EVP_CIPHER_CTX *context = keyed(our_cipher(*state, "AES-128-CBC"), false);
    assert_true(update(stock, text, plain, 16) && EVP_EncryptFinal_ex(stock, text + 16, &(int){0}));
    assert_true(update(context, text, text, 32) && EVP_DecryptFinal_ex(context, NULL, &len));
    assert_int_equal(len, 0);
    assert_memory_equal(text, plain, 16);
    EVP_CIPHER_CTX_free(context);
    EVP_CIPHER_CTX_free(stock);
}

static void a_short_output_buffer_loses_nothing(void **state)
{
    struct direct_cipher ecb = direct_cipher_new(*state, "AES-128-ECB");
    uint8_t text[48], expected[48];
    size_t len;
    assert_true(ecb.encrypt_init(ecb.context, key, 16, NULL, 0, NULL));
    assert_true(ecb.update(ecb.context, NULL, &len, 0, plain, 10));
    assert_refused(ecb.update(ecb.context, text, &len, 31, plain + 10, 25),
                   PROV_R_OUTPUT_BUFFER_TOO_SMALL, "does not fit");
    assert_true(ecb.update(ecb.context, text, &len, 32, plain + 10, 25));
    assert_refused(ecb.final(ecb.context, text + 32, &len, 15), PROV_R_OUTPUT_BUFFER_TOO_SMALL,
                   "does not fit");
    assert_true(ecb.final(ecb.context, text + 32, &len, 16));
    ecb.free(ecb.context);

    EVP_CIPHER_CTX *stock = keyed(stock_cipher("AES-128-ECB"), true);
    assert_true(update(stock, expected, plain, 35));
    assert_true(EVP_EncryptFinal_ex(stock, expected + 32, &(int){0}));
    assert_memory_equal(text, expected, sizeof text);
    EVP_CIPHER_CTX_free(stock);
}

/* Returns the content's length, or -1 if the MAC that comes back is not the one after it. */
static int open_record(const struct library *library, size_t version, const uint8_t *decrypted)
{
    enum { RECORD = 320, MAC = 20 };
    uint8_t record[RECORD], *mac = NULL;
    EVP_CIPHER_CTX *peer = keyed(stock_cipher("AES-128-CBC"), true);
    EVP_CIPHER_CTX *context = keyed(our_cipher(library, "AES-128-CBC"), false);
    OSSL_PARAM params[] = {OSSL_PARAM_octet_ptr("tls-mac", &mac, 0), OSSL_PARAM_END};
    int len;
    assert_true(update(peer, record, decrypted, RECORD));
    assert_true(set_number(context, "tls-version", version) &&
                set_number(context, "tls-mac-size", MAC));
    assert_true(EVP_DecryptUpdate(context, record, &len, record, RECORD));
    assert_true(EVP_CIPHER_CTX_get_params(context, params));
    assert_int_equal(params->return_size, MAC);
    if (memcmp(mac, decrypted + len, MAC) != 0) {
        assert_int_equal(len, RECORD - MAC);
        len = -1;
    }
    EVP_CIPHER_CTX_free(peer);
    EVP_CIPHER_CTX_free(context);
    return len;
}

static void every_length_of_tls_padding(void **state)
{
    for (int padding = 0; padding < 256; padding++) {
        uint8_t record[320];
        int content = 320 - 20 - 1 - padding;
        memcpy(record, plain, sizeof record);
        memset(record + content + 20, padding, (size_t)padding + 1);
        assert_int_equal(open_record(*state, TLS1_VERSION, record), content);
        if (padding == 0)
            continue;
        record[content + 20] ^= 1;
        assert_int_equal(open_record(*state, TLS1_VERSION, record), -1);
        assert_int_equal(open_record(*state, SSL3_VERSION, record), padding < 16 ? content : -1);
    }
}

static void assert_trivium_stream(EVP_CIPHER_CTX *context, const uint8_t *with_iv, size_t iv_len)
{
    uint8_t text[TEXT], expected[TEXT];
    reference_trivium(expected, TEXT, key, with_iv, iv_len, 1152);
    xor_bytes(expected, expected, plain, TEXT);
    for (size_t at = 0, part; at < TEXT; at += part) {
        part = min_size(TEXT - at, random_below(200));
        EVP_CIPHER_CTX *original = EVP_CIPHER_CTX_new();
        assert_true(EVP_CIPHER_CTX_copy(original, context) &&
                    EVP_CIPHER_CTX_copy(context, original));
        EVP_CIPHER_CTX_free(original);
        assert_true(update(context, text + at, plain + at, part));
    }
    assert_true(EVP_CipherFinal_ex(context, text, &(int){0}));
    assert_memory_equal(text, expected, TEXT);
}

static void trivium_takes_key_and_iv_in_any_order(void **state)
{
    EVP_CIPHER_CTX *context = keyed(our_cipher(*state, "TRIVIUM"), true);
    assert_int_equal(EVP_CIPHER_CTX_get_key_length(context), 10);
    assert_int_equal(EVP_CIPHER_CTX_get_iv_length(context), 10);
    assert_trivium_stream(context, iv, 10);

    assert_true(EVP_DecryptInit_ex2(context, NULL, NULL, plain, NULL));
    assert_true(EVP_DecryptInit_ex2(context, NULL, key, NULL, NULL));
    assert_trivium_stream(context, plain, 10);

    assert_true(set_number(context, "ivlen", 8) &&
                EVP_EncryptInit_ex2(context, NULL, NULL, iv, NULL));
    assert_trivium_stream(context, iv, 8);

    OSSL_PARAM params[] = {OSSL_PARAM_size_t("ivlen", &(size_t){4}), OSSL_PARAM_END};
    assert_true(EVP_EncryptInit_ex2(context, NULL, key, iv, params));
    assert_trivium_stream(context, iv, 4);
    EVP_CIPHER_CTX_free(context);
}

static void trivium_never_repeats_its_keystream_unasked(void **state)
{
    uint8_t text[TEXT];
    EVP_CIPHER_CTX *context = context_for(our_cipher(*state, "TRIVIUM"), true);
    assert_refused(update(context, text, plain, 1), PROV_R_NO_KEY_SET, "no key");
    assert_refused(set_number(context, "ivlen", 12), PROV_R_INVALID_IV_LENGTH, "4, 8 or 10");
    assert_true(EVP_EncryptInit_ex2(context, NULL, key, NULL, NULL));
    assert_refused(update(context, text, plain, 1), FAILED, "no IV");
    assert_true(EVP_EncryptInit_ex2(context, NULL, NULL, iv, NULL) &&
                update(context, text, plain, 1));
    assert_true(EVP_EncryptInit_ex2(context, NULL, key, NULL, NULL));
    assert_refused(update(context, text, plain, 1), FAILED, "no IV");
    EVP_CIPHER_CTX_free(context);

#if SIZE_MAX > UINT32_MAX
    struct direct_cipher trivium = direct_cipher_new(*state, "TRIVIUM");
    assert_true(trivium.encrypt_init(trivium.context, key, 10, iv, 10, NULL));
    assert_true(trivium.update(trivium.context, text, &(size_t){0}, 1, plain, 1));
    assert_refused(
        trivium.update(trivium.context, text, &(size_t){0}, SIZE_MAX, text, (size_t)1 << 61),
        FAILED, "too much data");
    trivium.free(trivium.context);
#endif
}

int main(void)
{
    random_bytes(key, sizeof key);
    random_bytes(iv, sizeof iv);
    random_bytes(plain, sizeof plain);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctr_carries_through_all_128_bits),
        cmocka_unit_test(spare_keystream_never_shows),
        cmocka_unit_test(a_block_mode_turns_around_on_its_old_key),
        cmocka_unit_test(a_block_of_padding_needs_no_buffer),
        cmocka_unit_test(ctr_refuses_what_it_cannot_do),
        cmocka_unit_test(block_modes_refuse_what_they_cannot_do),
        cmocka_unit_test(a_short_output_buffer_loses_nothing),
        cmocka_unit_test(every_length_of_tls_padding),
        cmocka_unit_test(trivium_takes_key_and_iv_in_any_order),
        cmocka_unit_test(trivium_never_repeats_its_keystream_unasked),
    };
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
