/* Single updates past 4 GiB, which only the dispatch table can take: EVP counts in an int. */
#include <sys/mman.h>
#include <unistd.h>

#include "provider/library.h"

/* Not a power of two, so that an offset cut to 32 bits lands on other bytes. */
enum { WINDOW = 3 << 20, WINDOWS = 1366, TAIL = 1000 * LANE_BYTES };
#define HUGE_LEN ((size_t)WINDOW * WINDOWS + TAIL)

static uint8_t key[16], iv[16], *input, *output;

/* One small file mapped over and over, so that this needs address space but little memory. */
static uint8_t *repeating_memory(void)
{
    int file = memfd_create("window", 0);
    assert_int_equal(ftruncate(file, WINDOW), 0);
    uint8_t *start = mmap(NULL, (size_t)WINDOW * (WINDOWS + 1), PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(start, MAP_FAILED);
    for (size_t i = 0; i <= WINDOWS; i++)
        assert_ptr_not_equal(mmap(start + i * WINDOW, WINDOW, PROT_READ | PROT_WRITE,
                                  MAP_SHARED | MAP_FIXED, file, 0),
                             MAP_FAILED);
    close(file);
    return start;
}

/* The last 3 MiB of output, which straddle 4 GiB, and the tag or the next IV. */
struct ending {
    bool known;
    uint8_t window[WINDOW], state[16];
};

static void stock_ending(struct ending *ending, const char *name, bool encrypting, bool as_aad)
{
    EVP_CIPHER_CTX *context = context_for(stock_cipher(name), encrypting);
    assert_true(EVP_CipherInit_ex2(context, NULL, key, iv, -1, NULL));
    for (size_t i = 0; i <= WINDOWS; i++)
        assert_true(EVP_Cipher(context, as_aad ? NULL : ending->window, input,
                               i < WINDOWS ? WINDOW : TAIL) > 0);
    if (strstr(name, "GCM"))
        assert_true(EVP_EncryptFinal_ex(context, NULL, &(int){0}) &&
                    EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, ending->state));
    else
        assert_true(EVP_CIPHER_CTX_get_updated_iv(context, ending->state, 16));
    EVP_CIPHER_CTX_free(context);
    ending->known = true;
}

static void compare_cipher(void **state, struct ending *expected, const char *name, bool encrypting,
                           bool as_aad)
{
    if (!expected->known)
        stock_ending(expected, name, encrypting, as_aad);
    bool gcm = strstr(name, "GCM");
    uint8_t got[16];
    OSSL_PARAM unpadded[] = {OSSL_PARAM_int("padding", &(int){0}), OSSL_PARAM_END};
    OSSL_PARAM wanted[] = {OSSL_PARAM_octet_string(gcm ? "tag" : "updated-iv", got, 16),
                           OSSL_PARAM_END};
    memset(output, 0, WINDOW);

    struct direct_cipher cipher = direct_cipher_new(*state, name);
    size_t len;
    assert_true((encrypting ? cipher.encrypt_init : cipher.decrypt_init)(
        cipher.context, key, 16, iv, gcm ? 12 : 16, unpadded));
    assert_true(
        cipher.update(cipher.context, as_aad ? NULL : output, &len, HUGE_LEN, input, HUGE_LEN));
    assert_int_equal(len, HUGE_LEN);
    assert_true(cipher.final(cipher.context, NULL, &len, 0) &&
                cipher.get_params(cipher.context, wanted));
    cipher.free(cipher.context);
    assert_memory_equal(got, expected->state, 16);
    assert_true(memcmp(output, expected->window, WINDOW) == 0);
}

static void gcm_data(void **state)
{
    static struct ending expected;
    compare_cipher(state, &expected, "AES-128-GCM", true, false);
}

static void gcm_aad(void **state)
{
    static struct ending expected;
    compare_cipher(state, &expected, "AES-128-GCM", true, true);
}

static void ctr(void **state)
{
    static struct ending expected;
    compare_cipher(state, &expected, "AES-128-CTR", true, false);
}

static void cbc_decryption(void **state)
{
    static struct ending expected;
    compare_cipher(state, &expected, "AES-128-CBC", false, false);
}

static void digests(void **state)
{
    static const char *const names[] = {"SHA1", "SHA2-256"};
    static uint8_t expected[COUNT_OF(names)][32];
    static bool known;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint8_t got[32] = {0};
        assert_true(known || EVP_Q_digest(NULL, names[i], "provider=default", input, HUGE_LEN - 1,
                                          expected[i], NULL));
        EVP_MD *digest = our_digest(*state, names[i]);
        assert_true(EVP_Digest(input, HUGE_LEN - 1, got, NULL, digest, NULL));
        EVP_MD_free(digest);
        assert_memory_equal(got, expected[i], sizeof got);
    }
    known = true;
}

int main(void)
{
    enum { MESON_SKIP = 77 };
    if (sizeof(size_t) < 8)
        return MESON_SKIP;
    input = repeating_memory();
    output = repeating_memory();
    random_bytes(input, WINDOW);
    random_bytes(key, sizeof key);
    random_bytes(iv, sizeof iv);
    store_be32(iv + 12, 0xf8000000); /* CTR carries halfway. */

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gcm_data),       cmocka_unit_test(gcm_aad), cmocka_unit_test(ctr),
        cmocka_unit_test(cbc_decryption), cmocka_unit_test(digests),
    };
    return run_on_each_tier(tests, COUNT_OF(tests)) != 0;
}
