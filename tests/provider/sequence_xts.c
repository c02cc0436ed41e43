#include <openssl/params.h>

#include "provider/cipher_pair.h"

enum { BLOCK = 16 };

struct xts_run {
    struct cipher_pair pair;
    bool has_key, key_encrypts;
};

/* Half of these keys have equal halves, which pair_init() never draws. */
static void set_key(struct xts_run *run, const uint8_t *iv)
{
    struct cipher_pair *pair = &run->pair;
    const size_t half = pair->row->key_len / 2;
    fill_with_noise(pair->script, pair->key, half);
    memcpy(pair->key + half, pair->key, half);
    const bool differ = one_in(pair->script, 2);
    pair->key[choose(pair->script, 2 * half)] ^= differ;
    note(pair->script, "\ninit(halves differ %d, iv %d)", differ, !!iv);

    struct answer answers[SIDES];
    for (int side = 0; side < SIDES; side++)
        answer_with(&answers[side],
                    EVP_CipherInit_ex2(pair->context[side], NULL, pair->key, iv, -1, NULL), 0);
    if (pair_agrees(pair, answers)) {
        run->has_key = true;
        run->key_encrypts = pair->encrypting;
    }
}

static void init(struct xts_run *run)
{
    struct cipher_pair *pair = &run->pair;
    uint8_t iv[BLOCK];
    fill_with_noise(pair->script, iv, sizeof iv);
    const size_t bits = choose(pair->script, 32);
    if (bits >= 24) {
        set_key(run, bits & 2 ? iv : NULL);
    } else if (pair_init(pair, pair->encrypting ^ (bits < 4), bits & 1, bits & 2 ? iv : NULL,
                         NULL) &&
               (bits & 1)) {
        run->has_key = true;
        run->key_encrypts = pair->encrypting;
    }
}

/* The default provider would run the cipher in the key's direction, whichever was asked for. */
static void update(struct xts_run *run, enum pass pass)
{
    const size_t len = choose_length(run->pair.script);
    run->pair.may_refuse = run->has_key && run->key_encrypts != run->pair.encrypting;
    pair_update(&run->pair, pass, len);
    run->pair.diverged = false; /* An update leaves no state. */
}

static void set_standard(struct cipher_pair *pair)
{
    static char names[][8] = {"GB", "IEEE", "gb", "Ieee", "", "G", "GBT", "IEEE "};
    char *name = names[choose(pair->script, COUNT_OF(names))];
    OSSL_PARAM params[] = {OSSL_PARAM_construct_utf8_string("xts_standard", name, 0),
                           OSSL_PARAM_END};
    note(pair->script, "\nstandard(%s)", name);
    struct answer answers[SIDES];
    for (int side = 0; side < SIDES; side++)
        answer_with(&answers[side], EVP_CIPHER_CTX_set_params(pair->context[side], params), 0);
    pair_agrees(pair, answers);
}

static void use_params(struct cipher_pair *pair)
{
    static const char *const numbers[] = {"keylen", "padding", "num", "ivlen", "unknown"};
    struct script *script = pair->script;
    pair_set_number(pair, numbers[choose(script, COUNT_OF(numbers))],
                    32 * (unsigned)choose(script, 3));
    /* EVP remembers a length that the cipher ignored, and would pass it to the next init. */
    pair_set_number(pair, "keylen", pair->row->key_len);
    pair_set_number(pair, "ivlen", BLOCK);
    pair_get_number(pair, numbers[choose(script, COUNT_OF(numbers))]);
    pair_get_octets(pair, one_in(script, 2) ? "iv" : "updated-iv", BLOCK - 1 + choose(script, 3));
}

static void step(struct xts_run *run)
{
    struct cipher_pair *pair = &run->pair;
    const size_t choice = choose(pair->script, 20);
    if (choice < 5)
        init(run);
    else if (choice < 15)
        update(run, choice < 12 ? AS_DATA : (enum pass)(choice - 11));
    else if (choice == 15)
        set_standard(pair);
    else if (choice == 16)
        pair_final(pair);
    else if (choice == 17 && run->has_key) /* The default provider's keyless copy crashes. */
        pair_copy(pair);
    else if (choice == 18)
        use_params(pair);
    else
        pair_try_odd_param(pair);
}

size_t compare_xts(struct subject subject, struct script *script)
{
    struct xts_run run = {.pair = pair_open(subject, script, MODE_XTS)};
    while (script->next < script->end)
        step(&run);
    return pair_close(&run.pair);
}
