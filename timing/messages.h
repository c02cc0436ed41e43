/* The messages that every contender's ciphers are given. */
#pragma once

#include <openssl/evp.h>

#include "catalogue.h"
#include "task.h"

enum { AAD_LEN = 5, NONCE_LEN = 12, TAG_LEN = 16 }; /* As in a TLS 1.3 record. */

struct message {
    uint8_t key[64];      /* The same in every message, unless the task wants fresh keys. */
    uint8_t iv[16];       /* The counter that a stream would have reached. A nonce is its end. */
    uint8_t tag[TAG_LEN]; /* For decryption: the right one. */
    uint32_t counter;     /* The last four bytes of `iv`. */
    const uint8_t *in;    /* The runner's own `data`, wherever the mode can go on in place. */
    size_t len;           /* Of the input. */
};

struct cipher_runner {
    struct runner runner;
    void (*process)(struct cipher_runner *, const struct message *);
    enum cipher_mode mode;
    bool aead, wraps, encrypt, fresh_iv, fresh_key;
    size_t key_len;
    uint8_t aad[AAD_LEN];
    uint8_t *data, *tag; /* The result: encryption leaves the tag after the longest message. */
    size_t per_step, next;
    /*
     * Two steps' worth of messages, twice over. Each keystream is thus applied twice, the data
     * returns to where it began, and decryption meets the right tags for ever.
     */
    struct message cycle[4 * MAX_SIZES];
};

static inline const uint8_t *nonce_of(const struct message *message)
{
    return message->iv + sizeof message->iv - NONCE_LEN;
}

/* What EVP is given as the IV. Key wrap is left with its default. */
static inline const uint8_t *iv_of(const struct cipher_runner *cipher,
                                   const struct message *message)
{
    return cipher->aead ? nonce_of(message) : cipher->wraps ? NULL : message->iv;
}

/* Fills in all but `process` and `served_by`. */
void prepare_messages(struct cipher_runner *cipher, const struct task *task);

/* The same, for a peer that has only AES-CTR and AES-GCM and starts each message from its `iv`. */
void prepare_separate_messages(struct cipher_runner *cipher, const struct task *task);

/* A context that has the message's key and IV, and the lengths of nonce and tag above. */
EVP_CIPHER_CTX *keyed_context(const struct cipher_runner *cipher, const struct message *message,
                              const EVP_CIPHER *algorithm, ENGINE *engine, bool encrypt);
