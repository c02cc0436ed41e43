#include "provider/aead_pair.h"

enum { TAG = 16 };

/* Just enough of a model to tell where the default provider's quirks begin. */
struct siv_run {
    struct cipher_pair pair;
    struct siv_model {
        bool has_key, spent, repeats;
        bool authentic;       /* A text was sealed or opened, and nothing has changed since. */
        bool params_were_set; /* Since the text. Later releases then fail the final call. */
        bool tag_is_computed;
        bool stock_lost_sum; /* A text of under 16 bytes doubles the sum of its AAD in place. */
    } is;
};

static void init(struct siv_run *run, bool encrypting, bool new_key)
{
    require(run->pair.script, pair_init(&run->pair, encrypting, new_key, NULL, NULL),
            "an init never fails");
    run->is.authentic = false;
    if (new_key)
        run->is = (struct siv_model){.has_key = true};
}

static void any_init(struct siv_run *run)
{
    const size_t bits = choose(run->pair.script, 8);
    init(run, bits & 1, bits > 1);
}

static void give_aad(struct siv_run *run)
{
    if (!run->is.has_key)
        return; /* The default provider would crash. */
    const size_t len = choose_length(run->pair.script);
    run->pair.may_refuse = run->is.spent;
    if (pair_update(&run->pair, choose_pass(run->pair.script, AS_AAD, len), len))
        run->is.authentic = false;
    run->is.stock_lost_sum |= run->is.spent;
}

static void give_text(struct siv_run *run)
{
    struct script *script = run->pair.script;
    if (run->is.stock_lost_sum && !run->is.spent)
        init(run, run->pair.encrypting, true);
    const size_t len = choose_length(script);
    if (len == 0 && !OPENSSL_VERSION_PREREQ(3, 5)) {
        require(script, pair_update(&run->pair, AS_DATA, 0), "an empty update is skipped");
        return;
    }
    const bool can_start = run->is.has_key && !run->is.spent;
    if (run->pair.encrypting || !can_start) {
        run->is.authentic = pair_update(&run->pair, choose_pass(script, AS_DATA, len), len);
        run->is.tag_is_computed |= run->is.authentic;
    } else {
        run->is.authentic = pair_decrypt(&run->pair, len, TAG);
        run->is.tag_is_computed = false;
    }
    if (can_start) {
        run->is.params_were_set = false;
        run->is.spent = !run->is.repeats;
        run->is.stock_lost_sum |= len < TAG;
    }
}

/* Some releases repeat an earlier success. */
static void final(struct siv_run *run)
{
    if (run->is.authentic && run->is.params_were_set)
        return;
    run->pair.may_refuse = !run->is.authentic;
    require(run->pair.script, pair_final(&run->pair) == run->is.authentic, "the text's verdict");
}

static void get_tag(struct siv_run *run)
{
    run->pair.may_refuse = !run->is.tag_is_computed;
    pair_get_tag(&run->pair, choose_tag_len(run->pair.script, TAG));
}

static void set_tag(struct siv_run *run)
{
    run->is.params_were_set = true;
    if (pair_set_wrong_tag(&run->pair, choose_tag_len(run->pair.script, TAG)) &&
        !run->pair.encrypting)
        run->is.authentic = run->is.tag_is_computed = false;
}

static void set_speed(struct siv_run *run)
{
    if (!run->is.has_key)
        return; /* It would let the default provider encrypt with none. */
    const unsigned speed = (unsigned)choose(run->pair.script, 3);
    require(run->pair.script, pair_set_number(&run->pair, "speed", speed), "any speed");
    run->is.repeats = speed == 1;
    run->is.spent = false;
    run->is.params_were_set = true;
}

static void query(struct siv_run *run)
{
    run->is.params_were_set = true;
    pair_query_siv(&run->pair, run->is.has_key);
}

static void whole_message(struct siv_run *run)
{
    init(run, one_in(run->pair.script, 2), true);
    for (size_t strings = choose(run->pair.script, 4); strings > 0; strings--)
        give_aad(run);
    give_text(run);
    final(run);
    get_tag(run);
}

size_t compare_siv(struct subject subject, struct script *script)
{
    static void (*const steps[])(struct siv_run *) = {
        whole_message, whole_message, any_init, give_aad,  give_text, give_text,
        final,         get_tag,       set_tag,  set_speed, query,
    };
    struct siv_run run = {.pair = pair_open(subject, script, MODE_SIV)};
    while (script->next < script->end)
        steps[choose(script, COUNT_OF(steps))](&run);
    return pair_close(&run.pair);
}
