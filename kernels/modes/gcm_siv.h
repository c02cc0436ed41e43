/* GCM-SIV (RFC 8452) over any cipher with blocks of 16 bytes, and any GHASH kernel. */
#pragma once

#include "block/block.h"
#include "ghash/ghash.h"

enum {
    GCM_SIV_NONCE_BYTES = 12,
    GCM_SIV_TAG_BYTES = 16,
    GCM_SIV_HELD_AAD_BYTES = 512, /* Up to this, AAD waits unhashed, and so needs no key yet. */
};

#define GCM_SIV_MAX_BYTES (UINT64_C(1) << 36) /* Of the AAD, and of the text. */

/* gcm_siv_size() bytes on a cache line boundary. It may be copied. */
struct gcm_siv;

size_t gcm_siv_size(const struct block_ops *cipher, const struct ghash_ops *ghash);
void gcm_siv_init(struct gcm_siv *siv, const struct block_ops *cipher,
                  const struct ghash_ops *ghash, size_t key_len);

/*
 * Makes the message's keys, from a new key or, if that is NULL, the last one. It keeps AAD of up to
 * GCM_SIV_HELD_AAD_BYTES. With more, gcm_siv_clear_aad() must come before the next message.
 */
void gcm_siv_derive_keys(struct gcm_siv *siv, const uint8_t *key,
                         const uint8_t nonce[GCM_SIV_NONCE_BYTES]);

/* The AAD comes in pieces of any length but 0. Messages leave it as it was. */
void gcm_siv_add_aad(struct gcm_siv *siv, const uint8_t *aad, size_t len);
uint64_t gcm_siv_aad_len(const struct gcm_siv *siv);
void gcm_siv_clear_aad(struct gcm_siv *siv);

/*
 * These take a whole message, and compute the tag of its plaintext.
 * Secret: in, out. Public: len, which may be 0. out <= in, or disjoint.
 */
void gcm_siv_encrypt(struct gcm_siv *siv, const uint8_t *in, uint8_t *out, size_t len);
void gcm_siv_decrypt(struct gcm_siv *siv, const uint8_t *in, uint8_t *out, size_t len,
                     const uint8_t tag[GCM_SIV_TAG_BYTES]);

/* The computed tag may be shown only after encryption. */
void gcm_siv_get_tag(const struct gcm_siv *siv, uint8_t tag[GCM_SIV_TAG_BYTES]);
bool gcm_siv_verify(const struct gcm_siv *siv, const uint8_t tag[GCM_SIV_TAG_BYTES]);
