#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/prov_ssl.h>

#include "block/block.h"
#include "provider/cipher_pair.h"

static size_t block_bytes(const struct cipher_pair *pair)
{
    return pair->row->primitive->block_bytes;
}

/* Often within a few batches of a carry out of the last 4, 8, 12 or 16 bytes. */
static void choose_iv(struct script *script, uint8_t iv[MAX_BLOCK_BYTES])
{
    fill_with_noise(script, iv, MAX_BLOCK_BYTES);
    size_t ones = 4 * choose(script, 5);
    memset(iv + MAX_BLOCK_BYTES - ones, 0xff, ones);
    iv[MAX_BLOCK_BYTES - 1] -= (uint8_t)choose(script, 128);
}

static void init(struct cipher_pair *pair, bool encrypting, bool new_key, bool new_iv)
{
    uint8_t iv[MAX_BLOCK_BYTES];
    choose_iv(pair->script, iv);
    /* The default provider would go on with the other direction's key schedule. */
    new_key |= encrypting != pair->encrypting && evp_block_bytes(pair->row) > 1;
    new_iv |= new_key && pair->engine; /* It would refuse to guess whether the last one stays. */
    require(pair->script, pair_init(pair, encrypting, new_key, new_iv ? iv : NULL, NULL),
            "an init never fails");
}

/* Through the pointer that OpenSSH's compatibility code writes to. */
static void overwrite_iv(struct cipher_pair *pair)
{
    uint8_t iv[MAX_BLOCK_BYTES];
    choose_iv(pair->script, iv);
    note(pair->script, "\noverwrite IV");
    for (int side = 0; side < SIDES; side++)
        memcpy(EVP_CIPHER_CTX_iv_noconst(pair->context[side]), iv,
               (size_t)EVP_CIPHER_get_iv_length(pair->cipher[side]));
}

static void compare_position(struct cipher_pair *pair)
{
    size_t iv_len = (size_t)EVP_CIPHER_get_iv_length(pair->cipher[STOCK]);
    if (pair->engine) {
        require(pair->script,
                memcmp(EVP_CIPHER_CTX_iv(pair->context[OURS]),
                       EVP_CIPHER_CTX_iv(pair->context[STOCK]), iv_len) == 0,
                "the same next IV");
        return;
    }
    size_t compared = pair->compared;
    pair_get_number(pair, "num");
    pair_get_number(pair, "padding");
    pair_get_octets(pair, "iv", block_bytes(pair));
    pair_get_octets(pair, "updated-iv", block_bytes(pair));
    pair->compared = compared;
}

/* Noise hardly ever decrypts to good padding. */
static void decrypt_padded_message(struct cipher_pair *pair)
{
    uint8_t iv[MAX_BLOCK_BYTES], text[MAX_CHOSEN_LENGTH + MAX_BLOCK_BYTES];
    size_t len = round_up(choose_length(pair->script) + 1, block_bytes(pair));
    size_t padding = choose(pair->script, block_bytes(pair) + 2);
    choose_iv(pair->script, iv);
    fill_with_noise(pair->script, text, len);
    memset(text + len - min_size(padding, len), (int)padding, min_size(padding, len));
    if (one_in(pair->script, 4))
        text[len - 1 - choose(pair->script, block_bytes(pair))] ^= 1;
    pair_init(pair, false, true, iv, NULL);

    EVP_CIPHER_CTX *peer = EVP_CIPHER_CTX_new();
    EVP_EncryptInit_ex2(peer, pair->cipher[STOCK], pair->key, iv, NULL);
    EVP_Cipher(peer, text, text, (unsigned)len);
    EVP_CIPHER_CTX_free(peer);
    pair_update_record(pair, text, len, len - block_bytes(pair));
}

static void step(struct cipher_pair *pair, bool has_blocks)
{
    struct script *script = pair->script;
    size_t choice = choose(script, 16), bits;
    if (choice < 6) {
        pair_update(pair, AS_DATA, choose_length(script));
    } else if (choice < 8) {
        bits = choose(script, 16);
        init(pair, pair->encrypting ^ (bits < 4), bits & 1, bits & 2);
    } else if (choice < 10) {
        if (choice == 9 && has_blocks)
            decrypt_padded_message(pair);
        if (!pair_final(pair)) /* What that leaves held back differs. */
            init(pair, pair->encrypting, false, true);
    } else if (choice == 10) {
        size_t len = choose_length(script) + 1;
        pair_update(pair, AS_DATA_UNBUFFERED, has_blocks ? round_up(len, block_bytes(pair)) : len);
    } else if (choice == 11) {
        overwrite_iv(pair);
    } else if (choice == 12 || pair->engine) {
        pair_copy(pair);
    } else if (choice == 13) {
        pair_set_number(pair, "padding", (unsigned)choose(script, 3));
    } else if (choice == 14) {
        pair_set_number(pair, "num", 0);
    } else {
        pair_try_odd_param(pair);
    }
}

size_t compare_ctr_ecb_cbc(struct subject subject, struct script *script)
{
    static const enum cipher_mode modes[] = {MODE_CTR, MODE_CTR, MODE_ECB, MODE_CBC};
    size_t mode = choose(script, COUNT_OF(modes));
    struct cipher_pair pair = pair_open(subject, script, modes[mode]);
    if (pair.engine || !one_in(script, 4)) /* EVP does not tell an engine of every call. */
        init(&pair, pair.encrypting, true, true);
    for (int side = 0; side < SIDES && pair.engine; side++) /* And it does the padding itself. */
        EVP_CIPHER_CTX_set_padding(pair.context[side], 0);

    /* Asking for CTR's position changes how it is kept, so some sequences ask only at the end. */
    bool asks = one_in(script, 2);
    while (script->next < script->end) {
        step(&pair, mode >= 2);
        if (asks)
            compare_position(&pair);
    }
    compare_position(&pair);
    return pair_close(&pair);
}

/* EVP counts in bits then, and so would take the buffers for larger than they are. */
static void update_bits(struct cipher_pair *pair)
{
    uint8_t in[16];
    struct answer answers[SIDES];
    const size_t bits = choose(pair->script, 8 * sizeof in + 1);
    fill_with_noise(pair->script, in, sizeof in);
    pair_set_number(pair, "use-bits", 1);
    note(pair->script, "\nupdate(%zu bits)", bits);
    for (int side = 0; side < SIDES; side++) {
        int len = 0;
        memset(answers[side].bytes, 0x5a, sizeof in);
        int result =
            EVP_CipherUpdate(pair->context[side], answers[side].bytes, &len, in, (int)bits);
        answer_with(&answers[side], result && len == (int)bits, sizeof in);
    }
    pair_agrees(pair, answers);
    pair_set_number(pair, "use-bits", 0);
}

/* Programs resume a stream by putting back its IV and its `num`, which newer releases refuse. */
static void seek(struct cipher_pair *pair)
{
    const unsigned num = (unsigned)choose(pair->script, block_bytes(pair));
    EVP_CIPHER_CTX *trial = context_for(stock_cipher("AES-128-OFB"), true);
    const bool stock_seeks = EVP_CIPHER_CTX_set_num(trial, 1) > 0;
    ERR_clear_error();
    EVP_CIPHER_CTX_free(trial);
    if (stock_seeks)
        pair_set_number(pair, "num", num);
}

size_t compare_cfb_ofb(struct subject subject, struct script *script)
{
    static const enum cipher_mode modes[] = {MODE_CFB, MODE_CFB, MODE_OFB, MODE_CFB8, MODE_CFB1};
    const enum cipher_mode mode = modes[choose(script, COUNT_OF(modes))];
    struct cipher_pair pair = pair_open(subject, script, mode);
    /* These two run the cipher for every byte or bit. */
    script->longest = mode == MODE_CFB1 ? 20 : mode == MODE_CFB8 ? 160 : MAX_CHOSEN_LENGTH;
    if (!one_in(script, 4))
        init(&pair, pair.encrypting, true, true);
    while (script->next < script->end) {
        if (!one_in(script, 8))
            step(&pair, false);
        else
            (mode == MODE_CFB1 ? update_bits : seek)(&pair);
        compare_position(&pair);
    }
    return pair_close(&pair);
}

static void set_cts_variant(struct cipher_pair *pair)
{
    static char names[][5] = {"CS1", "CS2", "CS3", "cs3", "CS4", "CS1x", ""};
    char *name = names[choose(pair->script, COUNT_OF(names))];
    const OSSL_PARAM set[] = {OSSL_PARAM_utf8_string("cts_mode", name, strlen(name)),
                              OSSL_PARAM_END};
    struct answer answers[SIDES];
    note(pair->script, "\nset(cts_mode, %s)", name);
    for (int side = 0; side < SIDES; side++) {
        OSSL_PARAM get[] = {OSSL_PARAM_utf8_string("cts_mode", answers[side].bytes, 4),
                            OSSL_PARAM_END};
        answer_with(&answers[side],
                    EVP_CIPHER_CTX_set_params(pair->context[side], set) &&
                        EVP_CIPHER_CTX_get_params(pair->context[side], get),
                    4);
    }
    pair_agrees(pair, answers);
}

size_t compare_cts(struct subject subject, struct script *script)
{
    struct cipher_pair pair = pair_open(subject, script, MODE_CTS);
    init(&pair, pair.encrypting, true, true); /* The default provider crashes without a key. */
    while (script->next < script->end) {
        const size_t choice = choose(script, 8), bits = choose(script, 16);
        if (choice < 5)
            init(&pair, pair.encrypting ^ (bits < 4), bits & 1, bits & 2);
        if (choice < 2)
            set_cts_variant(&pair);
        if (choice < 6)
            pair_update(&pair, AS_DATA, choose_length(script));
        else if (choice == 6)
            pair_final(&pair);
        else
            (bits & 1 ? pair_copy : pair_try_odd_param)(&pair);
        compare_position(&pair);
    }
    return pair_close(&pair);
}

static const uint8_t *tls_mac(const struct cipher_pair *pair, int side)
{
    uint8_t *mac = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_octet_ptr("tls-mac", &mac, 0), OSSL_PARAM_END};
    require(pair->script, EVP_CIPHER_CTX_get_params(pair->context[side], params) && mac, "a MAC");
    return mac;
}

static void open_cbc_record(struct cipher_pair *pair, size_t mac_len, size_t skipped)
{
    struct script *script = pair->script;
    uint8_t record[MAX_CHOSEN_LENGTH + 512], plain[sizeof record];
    size_t padding = one_in(script, 2) ? choose(script, 256) : choose(script, block_bytes(pair));
    size_t len = choose_length(script) + (one_in(script, 8) ? 1 : skipped + mac_len + padding + 1);
    len = round_up(len, block_bytes(pair));
    size_t present = min_size(padding + 1, len);
    fill_with_noise(script, plain, len);
    memset(plain + len - present, (int)padding, present);
    bool damaged = present > 1 && one_in(script, 4);
    if (damaged)
        plain[len - 2 - choose(script, present - 1)] ^= 0x80;
    note(script, "\npadding %zu, damaged %d", padding, damaged);

    uint8_t iv[MAX_BLOCK_BYTES];
    EVP_CIPHER_CTX *peer = EVP_CIPHER_CTX_new();
    EVP_CIPHER_CTX_get_updated_iv(pair->context[STOCK], iv, sizeof iv);
    ERR_clear_error(); /* OpenSSL 3.5 leaves one behind. */
    EVP_EncryptInit_ex2(peer, pair->cipher[STOCK], pair->key, iv, NULL);
    EVP_Cipher(peer, record, plain, (unsigned)len);
    EVP_CIPHER_CTX_free(peer);

    if (!pair_update_record(pair, record, len - one_in(script, 32), len - block_bytes(pair))) {
        init(pair, false, false, true);
        return;
    }
    if (mac_len == 0)
        return;
    const uint8_t *mac = tls_mac(pair, OURS);
    if (!damaged && len > skipped + mac_len + padding)
        require(script, memcmp(mac, tls_mac(pair, STOCK), mac_len) == 0, "the same MAC");
    else
        require(script, !memmem(plain, len, mac, mac_len), "a MAC that is not in the record");
}

size_t compare_tls_cbc_records(struct subject subject, struct script *script)
{
    static const unsigned versions[] = {TLS1_VERSION,  TLS1_1_VERSION,  TLS1_2_VERSION,
                                        DTLS1_VERSION, DTLS1_2_VERSION, DTLS1_BAD_VER};
    static const unsigned mac_lens[] = {0, 10, 16, 20, 32, 48, 64};
    unsigned version = versions[choose(script, COUNT_OF(versions))];
    unsigned mac_len = mac_lens[choose(script, COUNT_OF(mac_lens))];

    struct cipher_pair pair = pair_open(subject, script, MODE_CBC);
    init(&pair, pair.encrypting, true, true);
    pair_set_number(&pair, "tls-version", version);
    pair_set_number(&pair, "tls-mac-size", mac_len);
    while (script->next < script->end) {
        if (pair.encrypting) {
            uint8_t record[MAX_CHOSEN_LENGTH];
            size_t len = choose_length(script);
            fill_with_noise(script, record, len);
            pair_update_record(&pair, record, len, round_up(len + 1, block_bytes(&pair)));
        } else {
            open_cbc_record(&pair, mac_len, version == TLS1_VERSION ? 0 : block_bytes(&pair));
        }
    }
    return pair_close(&pair);
}
