#include "provider/cipher_pair.h"

enum { BLOCK = 16, TAG = 16, SCRATCH = 256 };

/* Just enough of a model to tell where the default provider's quirks begin. */
struct ocb_run {
    struct cipher_pair pair;
    struct ocb_model {
        int iv_len, tag_len;
        bool has_key, has_iv, key_encrypts;
        bool started;           /* The default provider has taken in the IV. */
        bool data_ended;        /* EVP_Cipher() has taken a partial block. */
        size_t aad_len, len;    /* So far. */
        int expected, computed; /* The length of this very message's tag of each kind, or 0. */
        bool fresh_tag;         /* No byte has gone in since a tag was set. */
    } is;
};

static void reset(struct ocb_run *run)
{
    pair_reset(&run->pair);
    run->is = (struct ocb_model){.iv_len = 12, .tag_len = TAG};
}

/*
 * Without an IV, an init in mid-message makes the default provider drop the bytes that it holds, or
 * forget its offset. After a turn without a key, it mixes the two directions. Nothing can be
 * compared after any of these, and test_ocb.c tries them.
 */
static void init(struct ocb_run *run, bool encrypting, bool new_key, bool new_iv)
{
    uint8_t iv[BLOCK];
    fill_with_noise(run->pair.script, iv, sizeof iv);
    new_key |= run->is.has_key && encrypting != run->is.key_encrypts;
    new_iv |= run->is.started && (new_key || run->is.aad_len % BLOCK || run->is.len % BLOCK);
    require(run->pair.script, pair_init(&run->pair, encrypting, new_key, new_iv ? iv : NULL, NULL),
            "an init never fails");
    run->is.has_key |= new_key;
    run->is.key_encrypts = encrypting;
    if (new_key || new_iv)
        run->is.computed = 0;
    if (new_iv) {
        run->is.has_iv = true;
        run->is.started = run->is.data_ended = false;
        run->is.aad_len = run->is.len = 0;
        run->is.expected *= run->is.fresh_tag;
    }
}

static void end_message(struct ocb_run *run)
{
    run->is.has_iv = run->is.started = false;
}

static void set_iv_len(struct ocb_run *run)
{
    struct script *script = run->pair.script;
    const int len = one_in(script, 3) ? 12 : (int)choose(script, BLOCK + 1);
    const bool taken = one_in(script, 2)
                           ? pair_control(&run->pair, EVP_CTRL_AEAD_SET_IVLEN, len, NULL, 0)
                           : pair_set_number(&run->pair, "ivlen", (unsigned)len);
    if (taken && len != run->is.iv_len) {
        run->is.iv_len = len;
        end_message(run);
    }
}

static void set_tag_len(struct ocb_run *run)
{
    const int len = one_in(run->pair.script, 2) ? TAG : (int)choose(run->pair.script, TAG + 2);
    if (pair_control(&run->pair, EVP_CTRL_AEAD_SET_TAG, len, NULL, 0))
        run->is.tag_len = len;
}

static void update(struct ocb_run *run, enum pass pass)
{
    size_t len = choose_length(run->pair.script);
    if (pass == AS_DATA_UNBUFFERED) {
        /* Older releases ignore the IV in EVP_Cipher(), unless an update has come first. */
        if (!pair_update(&run->pair, AS_DATA, 0))
            return;
        len += len == 0; /* It would return 0 either way. */
    }
    run->pair.may_refuse =
        pass != AS_AAD && len > 0 && run->is.started &&
        (run->is.data_ended || (pass == AS_DATA_UNBUFFERED && run->is.len % BLOCK));
    if (!pair_update(&run->pair, pass, len))
        return;
    run->is.started = true;
    run->is.fresh_tag &= len == 0;
    *(pass == AS_AAD ? &run->is.aad_len : &run->is.len) += len;
    run->is.data_ended |= pass == AS_DATA_UNBUFFERED && len % BLOCK;
}

/*
 * The default provider lets a copy turn around in mid-message, which yields the tag so far unless
 * it holds a partial block. test_ocb.c opens messages that end in one.
 */
static void peek_at_tag(const struct ocb_run *run, uint8_t *tag)
{
    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    if (EVP_CIPHER_CTX_copy(copy, run->pair.context[STOCK]) &&
        EVP_EncryptInit_ex2(copy, NULL, NULL, NULL, NULL) &&
        EVP_EncryptFinal_ex(copy, tag, &(int){0}))
        EVP_CIPHER_CTX_ctrl(copy, EVP_CTRL_AEAD_GET_TAG, run->is.tag_len, tag);
    ERR_clear_error();
    EVP_CIPHER_CTX_free(copy);
}

static int choose_tag_len(const struct ocb_run *run)
{
    return one_in(run->pair.script, 8) ? (int)choose(run->pair.script, TAG + 2) : run->is.tag_len;
}

static void set_tag(struct ocb_run *run)
{
    struct script *script = run->pair.script;
    uint8_t tag[SCRATCH] = {0};
    peek_at_tag(run, tag);
    if (one_in(script, 4))
        tag[choose(script, TAG)] ^= 0x10;
    const int len = choose_tag_len(run);
    if (pair_control(&run->pair, EVP_CTRL_AEAD_SET_TAG, len, tag, 0)) {
        run->is.expected = len;
        run->is.computed = 0;
        run->is.fresh_tag = true;
    }
}

static void get_tag(struct ocb_run *run)
{
    const int len = choose_tag_len(run);
    run->pair.may_refuse = len > run->is.computed;
    pair_control(&run->pair, EVP_CTRL_AEAD_GET_TAG, len, (uint8_t[SCRATCH]){0}, TAG + 1);
    run->pair.diverged = false; /* Reading changes nothing. */
}

static void final(struct ocb_run *run)
{
    const bool encrypting = run->pair.encrypting;
    run->pair.may_refuse = !encrypting && run->is.expected < run->is.tag_len;
    if (!pair_final(&run->pair)) {
        /* The default provider has used up its partial blocks, and would still go on. */
        run->pair.diverged |= run->is.has_key && run->is.has_iv;
        return;
    }
    end_message(run);
    run->is.fresh_tag = false;
    if (encrypting)
        run->is.computed = run->is.tag_len;
}

static void use_params(struct cipher_pair *pair)
{
    static const char *const numbers[] = {"keylen", "ivlen", "taglen", "unknown"};
    struct script *script = pair->script;
    pair_set_number(pair, one_in(script, 2) ? "keylen" : "padding",
                    8 * (unsigned)choose(script, 5));
    pair_get_number(pair, numbers[choose(script, COUNT_OF(numbers))]);
    pair_get_octets(pair, one_in(script, 2) ? "iv" : "updated-iv",
                    one_in(script, 4) ? choose(script, BLOCK) : BLOCK);
}

/* Left to chance, few messages would ever reach their tag. */
static void whole_message(struct ocb_run *run)
{
    struct script *script = run->pair.script;
    init(run, run->pair.encrypting, !run->is.has_key, true);
    for (size_t parts = choose(script, 6); parts > 0; parts--)
        update(run, one_in(script, 3) ? AS_AAD : AS_DATA);
    if (!run->pair.encrypting)
        set_tag(run);
    final(run);
    if (!run->pair.diverged)
        get_tag(run);
}

static void step(struct ocb_run *run)
{
    struct cipher_pair *pair = &run->pair;
    const size_t choice = choose(pair->script, 24);
    if (choice < 5) {
        const size_t bits = choose(pair->script, 32);
        init(run, pair->encrypting ^ (bits < 4), bits & 1, bits & 2);
    } else if (choice < 11) {
        update(run, (enum pass)((choice - 5) / 2));
    } else if (choice < 16) {
        whole_message(run);
    } else if (choice < 21) {
        static void (*const steps[])(struct ocb_run *) = {set_iv_len, set_tag_len, set_tag, get_tag,
                                                          final};
        steps[choice - 16](run);
    } else if (choice == 21) {
        pair_copy(pair);
    } else if (choice == 22) {
        use_params(pair);
    } else {
        pair_try_odd_param(pair);
    }
}

size_t compare_ocb(struct subject subject, struct script *script)
{
    struct ocb_run run = {.pair = pair_open(subject, script, MODE_OCB),
                          .is = {.iv_len = 12, .tag_len = TAG}};
    while (script->next < script->end) {
        step(&run);
        if (run.pair.diverged)
            reset(&run);
    }
    return pair_close(&run.pair);
}
