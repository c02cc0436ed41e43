#include "provider/aead_pair.h"

enum { TAG = 16, NONCE = 12, HELD_AAD = 512 };

/* Just enough of a model to tell where the default provider's quirks begin. */
struct gcm_siv_run {
    struct cipher_pair pair;
    struct gcm_siv_model {
        bool has_key, has_own_nonce, repeats;
        bool has_text, failed;
        bool lost_aad; /* A key or a nonce came after more than we hold. */
        size_t aad_len;
    } is;
};

static void update_alone(struct gcm_siv_run *run, int side, uint8_t *out)
{
    require(run->pair.script,
            EVP_CipherUpdate(run->pair.context[side], out, &(int){0}, (uint8_t[]){0}, 0),
            "an empty update");
}

static void init(struct gcm_siv_run *run, bool encrypting, bool new_key, bool new_nonce)
{
    uint8_t nonce[NONCE];
    fill_with_noise(run->pair.script, nonce, sizeof nonce);
    require(run->pair.script,
            pair_init(&run->pair, encrypting, new_key, new_nonce ? nonce : NULL, NULL),
            "an init never fails");
    if (run->is.has_text || (new_nonce && run->is.has_own_nonce)) {
        update_alone(run, STOCK, NULL); /* Only this makes it forget the last message's AAD. */
        run->is = (struct gcm_siv_model){.has_key = run->is.has_key, .repeats = run->is.repeats};
    }
    run->is.has_key |= new_key;
    run->is.has_own_nonce |= new_nonce;
    run->is.lost_aad |= (new_key || new_nonce) && run->is.aad_len > HELD_AAD;
}

static void any_init(struct gcm_siv_run *run)
{
    const size_t bits = choose(run->pair.script, 8);
    init(run, bits & 1, bits & 2, bits & 4);
}

static void give_aad(struct gcm_siv_run *run)
{
    const size_t len = choose_length(run->pair.script);
    if (len == 0 && !run->is.has_text) {
        update_alone(run, OURS, NULL);
        return;
    }
    run->pair.may_refuse = run->is.has_text ? !run->is.repeats && len > 0
                                            : !run->is.has_key && run->is.aad_len + len > HELD_AAD;
    if (pair_update(&run->pair, choose_pass(run->pair.script, AS_AAD, len), len)) {
        run->is.aad_len = len > 0 ? run->is.aad_len + len : 0;
        run->is.has_text &= len == 0;
        run->is.failed &= len == 0;
    }
}

static void give_text(struct gcm_siv_run *run)
{
    struct script *script = run->pair.script;
    const size_t len = choose_length(script);
    const bool is_refused = !run->is.has_key || run->is.lost_aad;
    const bool is_spent = run->is.has_text && !run->is.repeats;
    run->pair.may_refuse = is_refused;
    const bool done = run->pair.encrypting || is_refused || is_spent || one_in(script, 10)
                          ? pair_update(&run->pair, choose_pass(script, AS_DATA, len), len)
                          : pair_decrypt(&run->pair, len, TAG);
    run->is.has_text |= done;
    run->is.failed = is_spent;
}

/* Releases differ on a message that has had no text, and on one whose second text was refused. */
static void final(struct gcm_siv_run *run)
{
    if (!run->is.has_text)
        update_alone(run, STOCK, (uint8_t[]){0});
    const bool is_refused = !run->is.has_key || run->is.lost_aad;
    run->pair.may_refuse = is_refused || run->is.failed;
    pair_final(&run->pair);
    run->pair.diverged |= is_refused;
    run->is.has_text = true;
}

static void get_tag(struct gcm_siv_run *run)
{
    run->pair.may_refuse = run->is.repeats && !run->is.has_text;
    pair_get_tag(&run->pair, choose_tag_len(run->pair.script, TAG));
}

static void set_tag(struct gcm_siv_run *run)
{
    pair_set_wrong_tag(&run->pair, choose_tag_len(run->pair.script, TAG));
}

static void set_speed(struct gcm_siv_run *run)
{
    init(run, run->pair.encrypting, false, false);
    const unsigned speed = (unsigned)choose(run->pair.script, 3);
    require(run->pair.script, pair_set_number(&run->pair, "speed", speed), "any speed");
    run->is.repeats = speed != 0;
}

static void query(struct gcm_siv_run *run)
{
    pair_query_siv(&run->pair, true);
}

static void whole_message(struct gcm_siv_run *run)
{
    struct script *script = run->pair.script;
    const bool encrypting = one_in(script, 2);
    init(run, encrypting, !run->is.has_key || one_in(script, 2), true);
    for (size_t pieces = choose(script, 4); pieces > 0; pieces--)
        give_aad(run);
    give_text(run);
    if (run->pair.diverged)
        return;
    final(run);
    get_tag(run);
}

size_t compare_gcm_siv(struct subject subject, struct script *script)
{
    static void (*const steps[])(struct gcm_siv_run *) = {
        whole_message, whole_message, any_init, give_aad, give_aad,  give_text,
        give_text,     final,         get_tag,  set_tag,  set_speed, query,
    };
    if (!OPENSSL_VERSION_PREREQ(3, 5))
        return 0; /* The cipher is missing, or has no empty messages and cannot forget its AAD. */
    struct gcm_siv_run run = {.pair = pair_open(subject, script, MODE_GCM_SIV)};
    while (script->next < script->end) {
        steps[choose(script, COUNT_OF(steps))](&run);
        if (run.pair.diverged) {
            pair_reset(&run.pair);
            run.is = (struct gcm_siv_model){0};
        }
    }
    return pair_close(&run.pair);
}
