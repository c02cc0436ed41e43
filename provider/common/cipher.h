/*
 * A cipher as OpenSSL's callers see it: keys and IVs in any order, and any call at any time. This
 * layer keeps that order, so that the modes below it need not; the provider and the engine both
 * translate into it. A call that fails changes nothing, unless its comment says otherwise.
 */
#pragma once

#include "common/picks.h"
#include "common/reason.h"

/*
 * The head of a context, on a cache line. One allocation holds the head, the rest of its mode's own
 * struct and, on the next line, the state of the mode below. None of it points into itself.
 */
struct cipher {
    const struct cipher_mode *mode;
    const void *owner; /* For the caller of cipher_new() to use. */
    uint16_t inner_bytes;
    uint8_t key_len, iv_len;
    bool encrypting, has_key;
    uint8_t padding; /* How far into its allocation it starts. */
};

/* In the order in which OpenSSL passes them. `room` is the size of `out`. */
typedef enum reason cipher_step(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                                const uint8_t *in, size_t len);

struct cipher_mode {
    unsigned evp_mode; /* EVP_CIPH_GCM_MODE and so on. */
    size_t block_bytes, iv_len, own_bytes;

    size_t (*inner_bytes)(const struct picks *picks); /* 0 if a kernel is missing. */
    void (*setup)(struct cipher *cipher, const struct picks *picks);

    /* key has key_len bytes. key and iv may each be NULL. */
    enum reason (*init)(struct cipher *cipher, bool encrypting, const uint8_t *key,
                        const uint8_t *iv, size_t iv_len);
    cipher_step *update;
    enum reason (*final)(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room);
    cipher_step *unbuffered; /* EVP_Cipher(): no padding, and nothing held back. */

    /*
     * The IV that would continue the stream, and OpenSSL's `num`. Not for GCM. Programs write
     * through the pointer that EVP_CIPHER_CTX_iv_noconst() lends them, so that must work too.
     */
    uint8_t *(*live_iv)(struct cipher *cipher, unsigned *num);
};

extern const struct cipher_mode gcm_mode, ctr_mode, ecb_mode, cbc_mode, trivium_mode;

enum reason cipher_new(struct cipher **made, const struct cipher_mode *mode, size_t key_len,
                       const struct picks *picks, const void *owner);
enum reason cipher_copy(struct cipher **made, const struct cipher *original);
void cipher_free(struct cipher *cipher); /* Wipes it. NULL is allowed. */

INLINE void *cipher_inner(const struct cipher *cipher, size_t own_bytes)
{
    return (uint8_t *)cipher + round_up(own_bytes, CACHE_LINE);
}

/* len > 0. Output that starts at the input is not inside it. */
INLINE bool starts_inside(const uint8_t *out, const uint8_t *in, size_t len)
{
    return (uintptr_t)out - (uintptr_t)in - 1 < len - 1;
}

/* Whether len > 0 bytes can go from in to out. */
INLINE enum reason check_buffers(const uint8_t *out, size_t room, const uint8_t *in, size_t len)
{
    if (UNLIKELY(!in || !out))
        return REASON_NO_BUFFER;
    if (UNLIKELY(room < len))
        return REASON_SHORT_OUTPUT;
    if (UNLIKELY(starts_inside(out, in, len)))
        return REASON_OVERLAP;
    return REASON_NONE;
}

/* Fills at most 256 bytes from the system's generator. */
enum reason fill_random(uint8_t *bytes, size_t len);
