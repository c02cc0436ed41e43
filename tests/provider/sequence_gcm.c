#include "provider/cipher_pair.h"

enum { TAG = 16, NONCE = 8, HEADER = 13, MAX_IV = 128, SCRATCH = 256 };

/* Just enough of a model to tell where the default provider's quirks begin. */
struct gcm_run {
    struct cipher_pair pair;
    struct gcm_model {
        int iv_len;
        bool has_key, has_iv;
        bool void_iv;     /* Its length changed after it was set. */
        bool fixed;       /* The IV has been, so it counts. */
        int set_iv_len;   /* Its length when it was last set. */
        bool touched;     /* This message has begun. */
        bool abandoned;   /* It was rekeyed or turned around, or its final call failed. */
        bool current_tag; /* A tag was set or made for this very message, in this direction. */
        bool fresh_tag;   /* And no byte has gone in since. */
    } is;
};

static void reset(struct gcm_run *run)
{
    pair_reset(&run->pair);
    run->is = (struct gcm_model){.iv_len = 12};
}

static bool can_count(const struct gcm_run *run)
{
    return run->is.fixed && run->is.iv_len <= run->is.set_iv_len;
}

static void new_message(struct gcm_run *run, bool touched)
{
    run->is.has_iv = true;
    run->is.touched = touched;
    run->is.abandoned = run->is.void_iv = false;
    run->is.current_tag &= run->is.fresh_tag;
}

static void took_iv_len(struct gcm_run *run, int iv_len)
{
    run->is.void_iv |= run->is.has_iv && iv_len != run->is.iv_len;
    run->is.iv_len = iv_len;
}

static void init(struct gcm_run *run, bool encrypting, bool new_key, bool new_iv)
{
    uint8_t iv[MAX_IV];
    fill_with_noise(run->pair.script, iv, sizeof iv);
    bool turns = encrypting != run->pair.encrypting;
    require(run->pair.script, pair_init(&run->pair, encrypting, new_key, new_iv ? iv : NULL, NULL),
            "an init never fails");
    run->is.has_key |= new_key;
    run->is.current_tag &= !turns;
    run->is.abandoned |= run->is.touched && (new_key || turns);
    if (new_iv) {
        run->is.set_iv_len = run->is.iv_len;
        new_message(run, false);
    }
}

static void set_iv_len(struct gcm_run *run)
{
    struct script *script = run->pair.script;
    int len = one_in(script, 3) ? 12 : (int)choose(script, MAX_IV + 3);
    if (run->pair.engine || one_in(script, 2)
            ? pair_control(&run->pair, EVP_CTRL_AEAD_SET_IVLEN, len, NULL, 0)
            : pair_set_number(&run->pair, "ivlen", (unsigned)len))
        took_iv_len(run, len);
}

/* Each side would draw its own random IV, so this hands ours to the other. */
static void share_random_iv(struct gcm_run *run)
{
    if (run->is.has_iv || !run->pair.encrypting || run->is.iv_len < 12)
        return;
    if (run->pair.engine) {
        init(run, true, false, true);
        return;
    }
    uint8_t iv[MAX_IV];
    require(run->pair.script,
            EVP_CIPHER_CTX_get_original_iv(run->pair.context[OURS], iv, sizeof iv) &&
                EVP_EncryptInit_ex2(run->pair.context[STOCK], NULL, NULL, iv, NULL),
            "a random IV");
    run->is.has_iv = true;
}

static void update(struct gcm_run *run, enum pass pass)
{
    share_random_iv(run);
    size_t len = choose_length(run->pair.script);
    if (len == 0 && pass >= AS_DATA_UNBUFFERED)
        len = 1; /* EVP_Cipher() would return 0 either way. */
    run->pair.may_refuse = run->is.abandoned;
    pair_update(&run->pair, pass, len);
    run->is.touched |= len > 0;
    run->is.fresh_tag &= len == 0;
}

/* The default provider lets a copy turn around in mid-message, which yields the tag so far. */
static void peek_at_tag(const struct gcm_run *run, uint8_t *tag)
{
    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    if (EVP_CIPHER_CTX_copy(copy, run->pair.context[STOCK]) &&
        EVP_EncryptInit_ex2(copy, NULL, NULL, NULL, NULL) && run->is.has_iv &&
        EVP_EncryptFinal_ex(copy, tag, &(int){0}))
        EVP_CIPHER_CTX_ctrl(copy, EVP_CTRL_AEAD_GET_TAG, TAG, tag);
    ERR_clear_error();
    EVP_CIPHER_CTX_free(copy);
}

static int choose_tag_len(struct script *script)
{
    return one_in(script, 3) ? (int)choose(script, TAG + 2) : TAG;
}

static void set_tag(struct gcm_run *run)
{
    struct script *script = run->pair.script;
    uint8_t tag[SCRATCH] = {0};
    peek_at_tag(run, tag);
    if (one_in(script, 4))
        tag[choose(script, TAG)] ^= 0x10;
    if (pair_control(&run->pair, EVP_CTRL_AEAD_SET_TAG, choose_tag_len(script), tag, 0))
        run->is.current_tag = run->is.fresh_tag = true;
    else if (run->pair.encrypting)
        run->pair.diverged = true; /* The default provider stores the tag before it refuses. */
}

static void get_tag(struct gcm_run *run)
{
    int len = choose_tag_len(run->pair.script);
    run->pair.may_refuse = !run->is.current_tag;
    pair_control(&run->pair, EVP_CTRL_AEAD_GET_TAG, len, (uint8_t[SCRATCH]){0}, TAG + 1);
}

static void final(struct gcm_run *run)
{
    share_random_iv(run);
    bool encrypting = run->pair.encrypting;
    run->pair.may_refuse = run->is.abandoned || (!encrypting && !run->is.current_tag);
    bool succeeded = pair_final(&run->pair);
    if (!succeeded && !encrypting && !run->is.current_tag)
        run->pair.diverged = true; /* The default provider may have tried an old tag. */
    run->is.touched = true;
    run->is.abandoned |= !succeeded;
    run->is.fresh_tag = false;
    run->is.current_tag |= succeeded && encrypting;
}

static void fix_iv(struct gcm_run *run)
{
    struct script *script = run->pair.script;
    uint8_t iv[SCRATCH];
    fill_with_noise(script, iv, sizeof iv);
    if (one_in(script, 2)) /* The count is about to carry. */
        memset(iv + run->is.iv_len / 3, 0xff, MAX_IV);
    int len = one_in(script, 2) ? -1 : (int)choose(script, (size_t)run->is.iv_len + 1);
    if (!pair_control(&run->pair, EVP_CTRL_GCM_SET_IV_FIXED, len, iv, 0))
        return;
    if (len >= 0 && run->pair.encrypting) /* Each side drew its own rest. */
        pair_control(&run->pair, EVP_CTRL_GCM_SET_IV_FIXED, -1, iv, 0);
    run->is.fixed = true;
    run->is.set_iv_len = run->is.iv_len;
    new_message(run, false);
}

/* The default provider would write outside an IV that is too short. */
static void count_iv(struct gcm_run *run, int command)
{
    if (run->is.iv_len < NONCE)
        return;
    uint8_t tail[SCRATCH];
    fill_with_noise(run->pair.script, tail, sizeof tail);
    int len = 1 + (int)choose(run->pair.script, (size_t)run->is.iv_len);
    if (command == EVP_CTRL_GCM_IV_GEN && one_in(run->pair.script, 4))
        len = one_in(run->pair.script, 2) ? -1 : MAX_IV + 1;
    run->pair.may_refuse = run->is.fixed && !can_count(run);
    if (pair_control(&run->pair, command, len, tail, SCRATCH))
        new_message(run, true);
}

/* Seals the record as a peer would, with the IV that the context will use to open it. */
static void seal_as_peer(const struct gcm_run *run, uint8_t *header, uint8_t *record, size_t len)
{
    uint8_t iv[MAX_IV], aad[HEADER], *payload = record + NONCE;
    int payload_len = (int)len - NONCE - TAG, iv_len = run->is.iv_len;
    memcpy(aad, header, HEADER);
    aad[11] = (uint8_t)(payload_len >> 8);
    aad[12] = (uint8_t)payload_len;

    EVP_CIPHER_CTX *peer = EVP_CIPHER_CTX_new();
    bool sealed = EVP_CIPHER_CTX_get_original_iv(run->pair.context[STOCK], iv, sizeof iv);
    memcpy(iv + iv_len - NONCE, record, NONCE);
    sealed = sealed && EVP_EncryptInit_ex2(peer, run->pair.cipher[STOCK], NULL, NULL, NULL) &&
             EVP_CIPHER_CTX_ctrl(peer, EVP_CTRL_AEAD_SET_IVLEN, iv_len, NULL) &&
             EVP_EncryptInit_ex2(peer, NULL, run->pair.key, iv, NULL) &&
             EVP_EncryptUpdate(peer, NULL, &(int){0}, aad, HEADER) &&
             EVP_EncryptUpdate(peer, payload, &(int){0}, payload, payload_len) &&
             EVP_EncryptFinal_ex(peer, aad, &(int){0}) &&
             EVP_CIPHER_CTX_ctrl(peer, EVP_CTRL_AEAD_GET_TAG, TAG, payload + payload_len);
    require(run->pair.script, sealed, "a record from the peer");
    ERR_clear_error();
    EVP_CIPHER_CTX_free(peer);
}

static void tls_record(struct gcm_run *run)
{
    struct script *script = run->pair.script;
    if (run->is.iv_len < NONCE)
        return;
    uint8_t header[SCRATCH], record[MAX_CHOSEN_LENGTH + NONCE + TAG];
    size_t len = choose_length(script) + (one_in(script, 16) ? 1 : NONCE + TAG);
    size_t claimed = one_in(script, 16) ? choose(script, 32) : len - TAG * run->pair.encrypting;
    fill_with_noise(script, header, sizeof header);
    fill_with_noise(script, record, len);
    header[11] = (uint8_t)(claimed >> 8);
    header[12] = (uint8_t)claimed;
    if (!run->pair.encrypting && can_count(run) && len >= NONCE + TAG && !one_in(script, 8))
        seal_as_peer(run, header, record, len);

    if (!pair_control(&run->pair, EVP_CTRL_AEAD_TLS1_AAD, HEADER - one_in(script, 32), header, 0)) {
        run->pair.diverged = true; /* The default provider still expects the record. */
        return;
    }
    if (one_in(script, 8))
        pair_copy(&run->pair);
    run->pair.may_refuse = run->is.fixed && !can_count(run);
    pair_update_record(&run->pair, record, len, len);

    run->pair.diverged |= !can_count(run);
    run->is.current_tag = run->is.fresh_tag = false;
    run->is.has_iv = run->is.touched = true;
}

static void get_params(struct gcm_run *run)
{
    static const char *const numbers[] = {"keylen", "ivlen", "taglen", "tlsaadpad", "unknown"};
    struct script *script = run->pair.script;
    pair_get_number(&run->pair, numbers[choose(script, COUNT_OF(numbers))]);
    share_random_iv(run);
    if (!run->is.void_iv)
        pair_get_octets(&run->pair, one_in(script, 2) ? "iv" : "updated-iv",
                        one_in(script, 8) ? choose(script, MAX_IV) : MAX_IV);
}

/* Left to chance, few messages would ever reach their tag. */
static void whole_message(struct gcm_run *run)
{
    struct script *script = run->pair.script;
    init(run, run->pair.encrypting, !run->is.has_key, true);
    for (size_t parts = choose(script, 3); parts > 0; parts--)
        update(run, AS_AAD);
    for (size_t parts = choose(script, 4); parts > 0; parts--)
        update(run, AS_DATA);
    if (!run->pair.encrypting)
        set_tag(run);
    final(run);
    get_tag(run);
}

static void step(struct gcm_run *run)
{
    struct cipher_pair *pair = &run->pair;
    size_t choice = choose(pair->script, 24), bits;
    if (choice < 4) {
        bits = choose(pair->script, 32);
        init(run, pair->encrypting ^ (bits < 4), bits & 1, bits & 2);
    } else if (choice < 8) {
        update(run, (enum pass)(choice - 4));
    } else if (choice < 11) {
        whole_message(run);
    } else if (choice < 14) {
        tls_record(run);
    } else if (choice < 16) {
        count_iv(run, choice == 14 ? EVP_CTRL_GCM_IV_GEN : EVP_CTRL_GCM_SET_IV_INV);
    } else if (choice < 21) {
        static void (*const steps[])(struct gcm_run *) = {set_iv_len, set_tag, get_tag, final,
                                                          fix_iv};
        steps[choice - 16](run);
    } else if (choice == 21 || pair->engine) {
        pair_copy(pair);
    } else if (choice == 22) {
        get_params(run);
    } else {
        pair_try_odd_param(pair);
    }
}

size_t compare_gcm(struct subject subject, struct script *script)
{
    struct gcm_run run = {.pair = pair_open(subject, script, MODE_GCM), .is = {.iv_len = 12}};
    while (script->next < script->end) {
        step(&run);
        if (run.pair.diverged)
            reset(&run);
    }
    return pair_close(&run.pair);
}
