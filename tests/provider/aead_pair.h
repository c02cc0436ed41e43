/* The steps that the sequences of CCM, SIV and GCM-SIV share. Each takes its text in one call. */
#pragma once

#include <stdlib.h>

#include "provider/cipher_pair.h"

enum { CONTROL_BYTES = 256 }; /* What pair_control() reads. */

/* Now and then through EVP_Cipher(), unless its result would be 0 either way. */
static inline enum pass choose_pass(struct script *script, enum pass pass, size_t len)
{
    if (len == 0 || !one_in(script, 6))
        return pass;
    return pass == AS_DATA ? AS_DATA_UNBUFFERED : AS_AAD_UNBUFFERED;
}

/* A copy of our context turns around, which not all of theirs can, and encrypts in place. */
static inline bool seal_with_copy(const struct cipher_pair *pair, uint8_t *text, size_t len,
                                  uint8_t *tag, int tag_len)
{
    EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
    bool sealed = EVP_CIPHER_CTX_copy(copy, pair->context[OURS]) &&
                  EVP_EncryptInit_ex2(copy, NULL, NULL, NULL, NULL) &&
                  EVP_EncryptUpdate(copy, text, &(int){0}, text, (int)len) &&
                  EVP_CIPHER_CTX_ctrl(copy, EVP_CTRL_AEAD_GET_TAG, tag_len, tag) > 0;
    ERR_clear_error();
    EVP_CIPHER_CTX_free(copy);
    return sealed;
}

/*
 * Sets a tag and decrypts a text, which are mostly authentic for the message so far. The outputs
 * must be equal even if the call fails, so that we wipe what the default provider wipes.
 */
static inline bool pair_decrypt(struct cipher_pair *pair, size_t len, int tag_len)
{
    struct script *script = pair->script;
    uint8_t text[MAX_CHOSEN_LENGTH], tag[CONTROL_BYTES] = {0};
    fill_with_noise(script, text, len);
    const bool sealed = seal_with_copy(pair, text, len, tag, tag_len);
    const bool damaged = one_in(script, 4);
    if (damaged) {
        const size_t at = choose(script, len + (size_t)tag_len);
        *(at < len ? text + at : tag + (at - len)) ^= 1 << choose(script, 8);
    }
    require(script, pair_control(pair, EVP_CTRL_AEAD_SET_TAG, tag_len, tag, 0), "a tag");

    const size_t lead = choose(script, 3) * 9;
    note(script, "\ndecrypt(%zu, sealed %d, damaged %d, lead %zu)", len, sealed, damaged, lead);
    struct answer answers[SIDES];
    for (int side = 0; side < SIDES; side++) {
        /* No larger than it must be, so that a sanitizer sees one byte too many. */
        const size_t ahead = side == OURS ? lead : 0;
        uint8_t *buffer = malloc(ahead + len);
        memcpy(buffer + ahead, text, len);
        int out_len = 0;
        int result =
            EVP_DecryptUpdate(pair->context[side], buffer, &out_len, buffer + ahead, (int)len);
        answer_with(&answers[side], result, (size_t)out_len);
        memcpy(answers[side].bytes, buffer, len);
        free(buffer);
    }
    require(script, !sealed || memcmp(answers[OURS].bytes, answers[STOCK].bytes, len) == 0,
            "the same plaintext, or none");
    return pair_agrees(pair, answers);
}

/* Mostly of the right length. */
static inline int choose_tag_len(struct script *script, int right)
{
    return one_in(script, 5) ? (int)choose(script, 19) : right;
}

static inline bool pair_get_tag(struct cipher_pair *pair, int len)
{
    static const uint8_t blank[CONTROL_BYTES];
    return pair_control(pair, EVP_CTRL_AEAD_GET_TAG, len, blank, 32);
}

static inline bool pair_set_wrong_tag(struct cipher_pair *pair, int len)
{
    uint8_t tag[CONTROL_BYTES];
    fill_with_noise(pair->script, tag, sizeof tag);
    return pair_control(pair, EVP_CTRL_AEAD_SET_TAG, len, tag, 0);
}

/* A step that leaves the message as it is. */
static inline void pair_query_siv(struct cipher_pair *pair, bool can_copy)
{
    static const char *const numbers[] = {"keylen", "taglen", "ivlen"};
    switch (choose(pair->script, 4)) {
    case 0:
        pair_get_number(pair, numbers[choose(pair->script, COUNT_OF(numbers))]);
        break;
    case 1:
        pair_set_number(pair, "keylen", one_in(pair->script, 2) ? pair->row->key_len : 20);
        break;
    case 2:
        pair_try_odd_param(pair);
        break;
    default:
        if (can_copy)
            pair_copy(pair);
    }
}
