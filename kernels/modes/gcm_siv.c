/*
 * Each nonce has keys of its own for POLYVAL and for the cipher. POLYVAL is GHASH with the bytes of
 * every block reversed, and with its key multiplied by x (RFC 8452, appendix A). The kernels
 * reverse the data, and this file the key and the result.
 */
#include "modes/gcm_siv.h"

#include "base/secret_memory.h"
#include "block/xex.h"
#include "modes/siv_counter.h"

enum {
    HALF_BLOCK = SIV_BYTES / 2, /* What each block gives to the derived keys. */
    HASH_KEY_BLOCKS = 2,
    MAX_KEY_BLOCKS = HASH_KEY_BLOCKS + MAX_KEY_BYTES / HALF_BLOCK,
    TURN_BYTES = 16384, /* What the cipher wrote is still in L1 when the hash reads it. */
};

#define TOP_BIT (UINT64_C(1) << 63)

struct gcm_siv {
    struct {
        uint8_t aad_hash[SIV_BYTES]; /* Of the AAD that is no longer held. */
        uint8_t hash[SIV_BYTES];
        uint8_t tag[SIV_BYTES];
        struct siv_counter counter;
        uint8_t blocks[MAX_KEY_BLOCKS * SIV_BYTES]; /* Zeros between calls. */
    } message;
    uint8_t nonce[SIV_BYTES];
    uint8_t held_aad[GCM_SIV_HELD_AAD_BYTES];
    uint64_t aad_len;
    size_t held_len, key_len;
    const struct block_ops *cipher;
    const struct ghash_ops *ghash;
    _Alignas(CACHE_LINE) uint8_t states[];
};

enum state { MAIN_KEY, MESSAGE_KEY, HASH_KEY };

INLINE size_t state_offset(const struct block_ops *cipher, enum state state)
{
    return state * round_up(cipher->key_state_bytes, CACHE_LINE);
}

INLINE void *state_of(struct gcm_siv *siv, enum state state)
{
    return siv->states + state_offset(siv->cipher, state);
}

size_t gcm_siv_size(const struct block_ops *cipher, const struct ghash_ops *ghash)
{
    return sizeof(struct gcm_siv) + state_offset(cipher, HASH_KEY) + ghash->key_state_bytes;
}

void gcm_siv_init(struct gcm_siv *siv, const struct block_ops *cipher,
                  const struct ghash_ops *ghash, size_t key_len)
{
    *siv = (struct gcm_siv){.key_len = key_len, .cipher = cipher, .ghash = ghash};
}

/*
 * Joins the blocks' first halves, in place: GHASH's key, and then the cipher's. Apart, so that no
 * register that outlives a call holds a secret.
 */
OUT_OF_LINE void gather_keys(uint8_t *blocks, size_t count)
{
    /* Reading it little-endian and writing it big-endian is the reversal. */
    const struct element h = {load_le64(blocks), load_le64(blocks + SIV_BYTES)};
    block_store(blocks, element_block(doubled(h, XTS_GB), XTS_GB));
    for (size_t i = HASH_KEY_BLOCKS; i < count; i += 2) {
        const uint8_t *pair = blocks + i * SIV_BYTES;
        block_store(blocks + i * HALF_BLOCK,
                    (block){block_load(pair)[0], block_load(pair + SIV_BYTES)[0]});
    }
}

void gcm_siv_derive_keys(struct gcm_siv *siv, const uint8_t *key,
                         const uint8_t nonce[GCM_SIV_NONCE_BYTES])
{
    const struct block_ops *cipher = siv->cipher;
    if (key)
        cipher->set_key(state_of(siv, MAIN_KEY), key, siv->key_len, FORWARD);

    /* The keys are cut from keystream, whose counter starts at 0 and ends in the nonce. */
    uint8_t *blocks = siv->message.blocks, *counter = siv->message.counter.next;
    const size_t count = HASH_KEY_BLOCKS + siv->key_len / HALF_BLOCK;
    const uint64_t low = load_le64(nonce), high = load_le32(nonce + 8);
    block_store(counter, block_from_le64(low << 32, low >> 32 | high << 32));
    block_store(siv->nonce, block_from_le64(low, high));
    block_ctr32_le(cipher, state_of(siv, MAIN_KEY), counter, blocks, blocks, count);
    gather_keys(blocks, count);
    siv->ghash->set_key(state_of(siv, HASH_KEY), blocks);
    cipher->set_key(state_of(siv, MESSAGE_KEY), blocks + SIV_BYTES, siv->key_len, FORWARD);
    wipe_small(&siv->message, sizeof siv->message);
}

/* len is a multiple of a block, and may be 0. */
INLINE void polyval(struct gcm_siv *siv, uint8_t hash[SIV_BYTES], const uint8_t *data, size_t len)
{
    if (len > 0)
        siv->ghash->absorb_reversed(state_of(siv, HASH_KEY), hash, data, len / SIV_BYTES);
}

static void hold_aad(struct gcm_siv *siv, const uint8_t *aad, size_t len)
{
    memcpy(siv->held_aad + siv->held_len, aad, len);
    siv->held_len += len;
}

void gcm_siv_add_aad(struct gcm_siv *siv, const uint8_t *aad, size_t len)
{
    siv->aad_len += len;
    if (len > GCM_SIV_HELD_AAD_BYTES - siv->held_len) {
        const size_t head = -siv->held_len % SIV_BYTES;
        const size_t whole = (len - head) / SIV_BYTES * SIV_BYTES;
        hold_aad(siv, aad, head);
        polyval(siv, siv->message.aad_hash, siv->held_aad, siv->held_len);
        polyval(siv, siv->message.aad_hash, aad + head, whole);
        siv->held_len = 0;
        aad += head + whole, len -= head + whole;
    }
    hold_aad(siv, aad, len);
}

uint64_t gcm_siv_aad_len(const struct gcm_siv *siv)
{
    return siv->aad_len;
}

void gcm_siv_clear_aad(struct gcm_siv *siv)
{
    siv->aad_len = siv->held_len = 0;
    block_store(siv->message.aad_hash, (block){0});
}

static void start_hash(struct gcm_siv *siv)
{
    const size_t tail = siv->held_len % SIV_BYTES;
    if (tail > 0) {
        uint8_t *last = siv->held_aad + siv->held_len - tail;
        block_store(last, block_load(last) & block_load(leading_ones(tail)));
    }
    block_store(siv->message.hash, block_load(siv->message.aad_hash));
    polyval(siv, siv->message.hash, siv->held_aad, round_up(siv->held_len, SIV_BYTES));
}

/* Apart, as gather_keys() is. */
OUT_OF_LINE void make_tag_input(struct gcm_siv *siv)
{
    const block hash = element_block(load_element(siv->message.hash, XTS_GB), XTS_IEEE);
    block_store(siv->message.tag, (hash ^ block_load(siv->nonce)) & ~block_from_le64(0, TOP_BIT));
}

/* The whole blocks of the plaintext have been hashed. */
static void finish_tag(struct gcm_siv *siv, const uint8_t *plaintext, size_t len)
{
    const size_t tail = len % SIV_BYTES, padded = round_up(tail, SIV_BYTES);
    uint8_t *ending = siv->message.blocks;
    if (tail > 0)
        block_store(ending, block_load_partial(plaintext + len - tail, tail));
    block_store(ending + padded, block_from_le64(8 * siv->aad_len, 8 * (uint64_t)len));
    polyval(siv, siv->message.hash, ending, padded + SIV_BYTES);
    wipe_small(ending, 2 * SIV_BYTES);
    make_tag_input(siv);
    siv->cipher->encrypt(state_of(siv, MESSAGE_KEY), siv->message.tag, siv->message.tag, 1);
}

INLINE void start_counter(struct gcm_siv *siv, const uint8_t tag[GCM_SIV_TAG_BYTES])
{
    block_store(siv->message.counter.next, block_load(tag) | block_from_le64(0, TOP_BIT));
}

static void crypt_text(struct gcm_siv *siv, const uint8_t *in, uint8_t *out, size_t len)
{
    siv_counter_xor(siv->cipher, state_of(siv, MESSAGE_KEY), COUNT_FIRST_LITTLE_ENDIAN,
                    &siv->message.counter, in, out, len);
}

void gcm_siv_encrypt(struct gcm_siv *siv, const uint8_t *in, uint8_t *out, size_t len)
{
    start_hash(siv);
    polyval(siv, siv->message.hash, in, len - len % SIV_BYTES);
    finish_tag(siv, in, len);
    start_counter(siv, siv->message.tag);
    crypt_text(siv, in, out, len);
    clear_registers();
}

void gcm_siv_decrypt(struct gcm_siv *siv, const uint8_t *in, uint8_t *out, size_t len,
                     const uint8_t tag[GCM_SIV_TAG_BYTES])
{
    start_hash(siv);
    start_counter(siv, tag);
    for (size_t at = 0; at < len; at += TURN_BYTES) {
        const size_t turn = min_size(len - at, TURN_BYTES);
        crypt_text(siv, in + at, out + at, turn);
        polyval(siv, siv->message.hash, out + at, turn - turn % SIV_BYTES);
    }
    finish_tag(siv, out, len);
}

void gcm_siv_get_tag(const struct gcm_siv *siv, uint8_t tag[GCM_SIV_TAG_BYTES])
{
    block_store(tag, block_load(siv->message.tag));
}

bool gcm_siv_verify(const struct gcm_siv *siv, const uint8_t tag[GCM_SIV_TAG_BYTES])
{
    const bool is_authentic = secrets_equal(siv->message.tag, tag, GCM_SIV_TAG_BYTES);
    clear_registers();
    return is_authentic;
}
