/* What GCM-SIV takes besides keys and data. Its AAD may come in pieces, and its text may not. */
#pragma once

#include "modes/gcm_siv.h"
#include "rules/cipher.h"

enum gcm_siv_stage {
    GCM_SIV_OPEN,     /* The text is still to come. */
    GCM_SIV_TAGGED,   /* It came, and its tag is computed. */
    GCM_SIV_FAILED,   /* More came, and was refused. */
    GCM_SIV_LOST_AAD, /* The key or the nonce came after AAD that was too long to hold. */
};

struct gcm_siv_cipher {
    struct cipher head;
    uint8_t expected_tag[GCM_SIV_TAG_BYTES];
    uint8_t nonce[GCM_SIV_NONCE_BYTES]; /* Zeros until one is given. */
    uint8_t stage;                      /* An enum gcm_siv_stage. */
    bool has_expected_tag;
    bool has_own_nonce; /* It was given for this message, so that another begins the next. */
    bool repeats;       /* OpenSSL's `speed`: any number of texts may follow one init. */
};

extern const struct cipher_rules gcm_siv_rules;

/* Encryption ignores it, and a NULL tag is only its length. */
refusal gcm_siv_cipher_set_tag(struct gcm_siv_cipher *self, const uint8_t *tag, size_t len);
refusal gcm_siv_cipher_get_tag(struct gcm_siv_cipher *self, uint8_t *tag, size_t len);
refusal gcm_siv_cipher_set_speed(struct cipher *cipher, size_t speed);
