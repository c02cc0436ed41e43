/* The key wraps, where each update is a whole message. */
#include <stdlib.h>

#include "provider/cipher_pair.h"

enum { UNIT = 8, LONGEST = 200, OVERHEAD = 16 };

struct wrap_run {
    struct cipher_pair pair;
    uint8_t iv[UNIT];
    bool has_iv;
};

/* Always with a key: the default provider would crash without one, or use the other direction's. */
static void init(struct wrap_run *run)
{
    struct script *script = run->pair.script;
    const bool new_iv = evp_iv_len(run->pair.row) > 0 && one_in(script, 3);
    if (new_iv)
        fill_with_noise(script, run->iv, sizeof run->iv);
    run->has_iv |= new_iv;
    require(script, pair_init(&run->pair, one_in(script, 2), true, new_iv ? run->iv : NULL, NULL),
            "an init never fails");
}

/* One message on a fresh context of the default provider. Returns 0 if that refuses it. */
static size_t as_peer(const struct wrap_run *run, bool wrapping, const uint8_t *in, uint8_t *out,
                      size_t len)
{
    int out_len = 0;
    EVP_CIPHER_CTX *peer = EVP_CIPHER_CTX_new();
    bool done = EVP_CipherInit_ex2(peer, run->pair.cipher[STOCK], run->pair.key,
                                   run->has_iv ? run->iv : NULL, wrapping, NULL) &&
                EVP_CipherUpdate(peer, out, &out_len, in, (int)len);
    ERR_clear_error();
    EVP_CIPHER_CTX_free(peer);
    return done ? (size_t)out_len : 0;
}

/* Our output has no more room than the size query asks for, so that a sanitizer sees any excess. */
static void update(struct wrap_run *run, const uint8_t *in, size_t len)
{
    struct cipher_pair *pair = &run->pair;
    struct answer answers[SIDES];
    int room = 0, out_len = 0;
    note(pair->script, "\nsize query(%zu)", len);
    for (int side = SIDES; side-- > 0;) {
        answer_with(&answers[side],
                    EVP_CipherUpdate(pair->context[side], NULL, &room, in, (int)len), sizeof room);
        memcpy(answers[side].bytes, &room, sizeof room);
    }
    room = pair_agrees(pair, answers) ? room : 0;

    const bool in_place = one_in(pair->script, 2);
    note(pair->script, "\nupdate(in place %d)", in_place);
    uint8_t *out = malloc(in_place && len > (size_t)room ? len : (size_t)room);
    int result =
        EVP_CipherUpdate(pair->context[STOCK], answers[STOCK].bytes, &out_len, in, (int)len);
    answer_with(&answers[STOCK], result, result > 0 ? (size_t)out_len : 0);
    memset(out, 0, (size_t)room);
    result = EVP_CipherUpdate(pair->context[OURS], out, &out_len,
                              in_place ? memcpy(out, in, len) : in, (int)len);
    answer_with(&answers[OURS], result, result > 0 ? (size_t)out_len : 0);
    memcpy(answers[OURS].bytes, out, answers[OURS].len);

    /* Each side has drawn its own IV, so ours is right if the other can undo it. */
    if (pair->row->mode == MODE_DES3_WRAP && pair->encrypting && answers[OURS].len > 0) {
        uint8_t undone[LONGEST + OVERHEAD];
        require(pair->script,
                as_peer(run, false, out, undone, answers[OURS].len) == len &&
                    memcmp(undone, in, len) == 0,
                "a key that the default provider unwraps");
        memcpy(answers[OURS].bytes, answers[STOCK].bytes, answers[OURS].len);
    }
    for (int i = 0; result <= 0 && !pair->encrypting && !in_place && i < room; i++)
        require(pair->script, out[i] == 0, "nothing of a key that failed its check");
    pair_agrees(pair, answers);
    free(out);
}

static void message(struct wrap_run *run)
{
    struct script *script = run->pair.script;
    uint8_t key[LONGEST], wrapped[LONGEST + 2 * OVERHEAD];
    size_t len = choose(script, one_in(script, 4) ? LONGEST - UNIT : 48);
    if (!one_in(script, 3))
        len = round_up(len, UNIT);
    fill_with_noise(script, key, len);

    size_t wrapped_len = run->pair.encrypting ? 0 : as_peer(run, true, key, wrapped, len);
    if (wrapped_len > 0 && one_in(script, 3))
        wrapped[choose(script, wrapped_len)] ^= 1 << choose(script, 8);
    update(run, wrapped_len ? wrapped : key, wrapped_len ? wrapped_len : len);
}

size_t compare_wraps(struct subject subject, struct script *script)
{
    struct wrap_run run = {
        .pair =
            pair_open(subject, script, MODE_WRAP + choose(script, MODE_DES3_WRAP + 1 - MODE_WRAP))};
    while (script->next < script->end) {
        init(&run); /* Later releases of the default provider take one message after each. */
        if (one_in(script, 4))
            pair_copy(&run.pair);
        message(&run);
        if (one_in(script, 4))
            pair_final(&run.pair);
        if (one_in(script, 8) && run.pair.row->mode != MODE_DES3_WRAP) /* That ignores it. */
            pair_set_number(&run.pair, "keylen", 16 + 8 * (unsigned)choose(script, 3));
        if (one_in(script, 8))
            pair_try_odd_param(&run.pair);
    }
    return pair_close(&run.pair);
}
