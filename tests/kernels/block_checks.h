/* The tests that every kernel of every block cipher takes. */
#pragma once

#include "block/block.h"
#include "support/support.h"

/* From CBC_ENCRYPT on, in the order of `enum chain`. */
enum operation {
    CTR,
    CTR_LE,
    ECB_ENCRYPT,
    ECB_DECRYPT,
    CBC_DECRYPT,
    CFB_DECRYPT,
    CBC_ENCRYPT,
    CBC_MAC,
    CFB_ENCRYPT,
    OFB,
    CFB8_ENCRYPT,
    CFB1_ENCRYPT,
    OPERATIONS,
};

/* Up to 64 bytes of whole blocks, in hex. The operation encrypts, and its inverse is tried too. */
struct published_answer {
    enum operation operation;
    const char *key, *iv, *plaintext, *ciphertext;
};

typedef void reference_cipher(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out);

struct block_cipher_checks {
    const struct kernel_family *family;
    reference_cipher *encrypt, *decrypt;
    size_t key_lens[3]; /* Rising, and then zeros. */
    bool caches_rounds; /* Then a long CTR call depends on where in it the counter carries. */
    const struct published_answer *published;
    size_t published_count;
};

/* Returns the failures. */
int check_block_cipher(const struct block_cipher_checks *checks);
