/*
 * A cipher as OpenSSL's callers see it: keys and IVs in any order, and any call at any time. This
 * layer keeps that order, so that the modes below it need not; the provider and the engine both
 * translate into it. A step that fails changes nothing, unless its comment says otherwise.
 */
#pragma once

#include "block/block.h"
#include "rules/counting.h"
#include "rules/host.h"

/*
 * The head of a context, on a cache line. One allocation holds the head, the rest of its mode's own
 * struct and, on the next line, the state of the mode below. None of it points into itself.
 */
struct cipher {
    const struct cipher_rules *rules;
    struct host *host;
    const struct cipher_row *row;
    struct tally tally;
    uint32_t bytes; /* Of all of the context. */
    uint8_t key_len, iv_len;
    bool encrypting, has_key;
    uint8_t padding; /* How far into its allocation it starts. */
};

/* In the order in which OpenSSL passes them. `room` is the size of `out`. */
typedef refusal cipher_step(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room,
                            const uint8_t *in, size_t len);

struct cipher_rules {
    size_t own_bytes;
    unsigned helpers; /* Bit f: family f is picked too, before the next two are called. */

    /* Only the head is there yet. Returns 0 if a helper that it needs has no kernel. */
    size_t (*inner_bytes)(const struct cipher *head);
    void (*setup)(struct cipher *cipher); /* All but the head is zeros. */

    /* key has key_len bytes. key and iv may each be NULL. */
    refusal (*init)(struct cipher *cipher, bool encrypting, const uint8_t *key, const uint8_t *iv,
                    size_t iv_len);
    cipher_step *update;
    refusal (*final)(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room);
    cipher_step *unbuffered; /* EVP_Cipher(), or NULL where the default provider has none. */

    /*
     * The rest is for ciphers without a tag. live_iv() gives the IV that would continue the stream,
     * and OpenSSL's `num`. Programs write through the pointer that EVP_CIPHER_CTX_iv_noconst()
     * lends them, so that must work too.
     */
    uint8_t *(*live_iv)(struct cipher *cipher, unsigned *num);
    bool (*seek)(struct cipher *cipher, size_t num); /* Sets `num`, if it can. May be NULL. */
    bool takes_tls_records;
};

refusal cipher_new(struct cipher **made, const struct cipher_row *row,
                   const struct cipher_rules *rules, struct host *host);
refusal cipher_copy(struct cipher **made, const struct cipher *original);
void cipher_free(struct cipher *cipher); /* Wipes it. NULL is allowed. */

/* The kernel of the row's own family: for a block cipher, its block_ops. */
INLINE const void *cipher_ops(const struct cipher *cipher)
{
    return picked_ops(cipher->host, cipher->row->primitive->family);
}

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
INLINE refusal check_buffers(const uint8_t *out, size_t room, const uint8_t *in, size_t len)
{
    if (UNLIKELY(!in || !out))
        return &reason_no_buffer;
    if (UNLIKELY(room < len))
        return &reason_short_output;
    if (UNLIKELY(starts_inside(out, in, len)))
        return &reason_overlap;
    return NULL;
}
