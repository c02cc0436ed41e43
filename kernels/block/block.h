/* The one interface between block ciphers and modes. */
#pragma once

#include "base/direction.h"
#include "base/kernel.h"

enum {
    MAX_BLOCK_BYTES = 16,
    MAX_KEY_BYTES = 32,
    MAX_KEY_STATE_BYTES = 4096,
    MAX_BATCH_BYTES = 4096,
};

/*
 * The work in which each block needs the last one's result. E is the forward cipher, and x is the
 * chaining value.
 */
enum chain {
    CHAIN_CBC,  /* x = E(x ^ in), and out = x. */
    CHAIN_MAC,  /* The same with no output: `out` is not used. */
    CHAIN_CFB,  /* x = E(x) ^ in, and out = x. */
    CHAIN_OFB,  /* x = E(x), and out = x ^ in. */
    CHAIN_CFB8, /* out = in ^ the first byte of E(x), and that byte is shifted into x. */
    CHAIN_CFB1, /* The same with bits, highest first. Other bits of the last byte are kept. */
};

/*
 * Secret: keys, data, counters and chaining values. Public: lengths, which are never 0.
 * out <= in, or disjoint. No call leaves a secret on the stack or in a register.
 *
 * `state` is key_state_bytes of memory on a cache line boundary, in the kernel's own layout. It
 * is zeros before its first key. It holds no pointer, so it may be copied. A kernel may complete it
 * on first use.
 */
typedef void blocks_fn(void *state, const uint8_t *in, uint8_t *out, size_t blocks);

/* `iv` is the chaining value, before and after. `count` is in blocks, or CFB8's or CFB1's units. */
typedef void chain_fn(void *state, enum chain chain, uint8_t *iv, const uint8_t *in, uint8_t *out,
                      size_t count);

/* Decrypts chained blocks in parallel. `iv` becomes the last block of the input. */
typedef void unchain_fn(void *state, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t blocks);

/*
 * out = in ^ keystream. The counter's last 32 bits count up, big-endian, and wrap alone. In
 * GCM-SIV's ctr32_le, its first 32 bits do so, little-endian.
 */
typedef void ctr32_fn(void *state, const uint8_t counter[16], const uint8_t *in, uint8_t *out,
                      size_t blocks);

/* ctr32, and CHAIN_MAC of the plaintext into `mac`, in the time of the second alone. */
typedef void ccm_fn(void *state, uint8_t mac[16], const uint8_t counter[16], const uint8_t *in,
                    uint8_t *out, size_t blocks);

/* XTS as IEEE 1619 has it, on whole blocks. `tweak` is the next block's, before and after. */
typedef void xts_fn(void *state, uint8_t tweak[16], const uint8_t *in, uint8_t *out, size_t blocks);

/* All of a data unit, of 16 bytes or more. `tweak_state` is FORWARD, and encrypts `iv`. */
typedef void xts_unit_fn(void *state, void *tweak_state, const uint8_t iv[16], const uint8_t *in,
                         uint8_t *out, size_t len);

/* OCB on whole blocks, which moves `run` on. OCB_HASH is for AAD, and does not use `out`. */
enum ocb_work { OCB_ENCRYPT, OCB_DECRYPT, OCB_HASH, OCB_WORKS };
struct ocb_masks;
struct ocb_run;
typedef void ocb_fn(void *state, const struct ocb_masks *masks, struct ocb_run *run,
                    const uint8_t *in, uint8_t *out, size_t blocks);

struct block_ops {
    size_t block_bytes; /* 8 or 16. */
    size_t batch_bytes; /* A power of two. Independent blocks are cheapest in multiples of it. */
    size_t key_state_bytes;

    /*
     * key_len is one that the cipher takes. Nothing of an earlier key stays in the state. An
     * INVERSE state serves the decryption of ECB, CBC, XTS and OCB, and a FORWARD one all else.
     */
    void (*set_key)(void *state, const uint8_t *key, size_t key_len, enum direction direction);
    blocks_fn *encrypt, *decrypt; /* Independent blocks. One block must be cheap. */
    chain_fn *chain;              /* chain.h writes it from a function of one block. */

    /* These may be NULL, so modes call them through parallel.h. */
    ctr32_fn *ctr32, *ctr32_le; /* For blocks of 16 bytes. */
    unchain_fn *cbc_decrypt, *cfb_decrypt;

    /* So may XTS's pair, and OCB's three. They take blocks of 16 bytes. See xex.h. */
    xts_fn *xts_encrypt, *xts_decrypt;
    ocb_fn *ocb[OCB_WORKS];

    /* Each of these pairs does at once what its mode can do in steps, and may be NULL. */
    xts_unit_fn *xts_encrypt_unit, *xts_decrypt_unit;
    ccm_fn *ccm_encrypt, *ccm_decrypt;
};
