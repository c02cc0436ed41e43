/*
 * S2V folds a list of strings into the tag. Its sum D starts as the CMAC of a zero block, and each
 * string of AAD doubles it and adds its own CMAC. The tag is the CMAC of the plaintext with D added
 * to its last 16 bytes.
 */
#include "modes/siv.h"

#include "base/secret_memory.h"
#include "block/xex.h"
#include "modes/siv_counter.h"

enum { END_MARK = 0x80 }; /* Follows a string that does not fill its last block. */

struct siv {
    uint8_t whole_mask[SIV_BYTES], padded_mask[SIV_BYTES]; /* CMAC's K1 and K2. */
    uint8_t sum[SIV_BYTES];
    struct {
        uint8_t mac[SIV_BYTES];
        uint8_t ending[2 * SIV_BYTES];
        struct siv_counter counter;
    } message;
    const struct block_ops *cipher;
    _Alignas(CACHE_LINE) uint8_t keys[]; /* The MAC's state, then the cipher's. */
};

INLINE size_t key_stride(const struct block_ops *cipher)
{
    return round_up(cipher->key_state_bytes, CACHE_LINE);
}

size_t siv_size(const struct block_ops *cipher)
{
    return sizeof(struct siv) + 2 * key_stride(cipher);
}

void siv_init(struct siv *siv, const struct block_ops *cipher)
{
    *siv = (struct siv){.cipher = cipher};
}

/* Apart, so that no register that outlives a call holds a secret. */
OUT_OF_LINE void store_doubled(uint8_t out[SIV_BYTES], const uint8_t in[SIV_BYTES])
{
    block_store(out, element_block(doubled(load_element(in, OCB_ORDER), OCB_ORDER), OCB_ORDER));
}

INLINE void xor_into(uint8_t sum[SIV_BYTES], block addend)
{
    block_store(sum, block_load(sum) ^ addend);
}

void siv_set_key(struct siv *siv, const uint8_t *key, size_t key_len)
{
    const struct block_ops *cipher = siv->cipher;
    const size_t half = key_len / 2;
    wipe_small(&siv->message, sizeof siv->message);
    cipher->set_key(siv->keys, key, half, FORWARD);
    cipher->encrypt(siv->keys, siv->message.mac, siv->whole_mask, 1);
    cipher->set_key(siv->keys + key_stride(cipher), key + half, half, FORWARD);
    store_doubled(siv->whole_mask, siv->whole_mask);
    store_doubled(siv->padded_mask, siv->whole_mask);
    cipher->encrypt(siv->keys, siv->whole_mask, siv->sum, 1);
}

/* The CMAC of `len` bytes of whole blocks and then the first `blocks` of the ending. */
static void run_mac(struct siv *siv, const uint8_t *data, size_t len, size_t blocks)
{
    uint8_t *mac = siv->message.mac;
    block_store(mac, (block){0});
    if (len > 0)
        siv->cipher->chain(siv->keys, CHAIN_MAC, mac, data, NULL, len / SIV_BYTES);
    siv->cipher->chain(siv->keys, CHAIN_MAC, mac, siv->message.ending, NULL, blocks);
    wipe_small(siv->message.ending, sizeof siv->message.ending);
}

/* The bytes from `at` to `end`, which are fewer than a block, and then the mark. */
INLINE block padded_block(const uint8_t *data, size_t at, size_t end)
{
    const size_t len = end - at;
    const uint64_t mark = (uint64_t)END_MARK << 8 * (len % 8);
    return (len > 0 ? block_load_partial(data + at, len) : (block){0}) ^
           block_from_le64(len < 8 ? mark : 0, len < 8 ? 0 : mark);
}

void siv_add_aad(struct siv *siv, const uint8_t *aad, size_t len)
{
    const size_t last = len > 0 ? (len - 1) / SIV_BYTES * SIV_BYTES : 0;
    block_store(siv->message.ending,
                len - last == SIV_BYTES
                    ? block_load(aad + last) ^ block_load(siv->whole_mask)
                    : padded_block(aad, last, len) ^ block_load(siv->padded_mask));
    run_mac(siv, aad, last, 1);
    store_doubled(siv->sum, siv->sum);
    xor_into(siv->sum, block_load(siv->message.mac));
    clear_registers();
}

/* Leaves the tag in `mac`. */
static void authenticate(struct siv *siv, const uint8_t *text, size_t len)
{
    uint8_t *ending = siv->message.ending;
    if (len < SIV_BYTES) {
        store_doubled(ending, siv->sum);
        xor_into(ending, padded_block(text, 0, len) ^ block_load(siv->whole_mask));
        run_mac(siv, text, 0, 1);
        return;
    }
    /* The last 16 bytes start `tail` bytes into the last whole block. */
    const size_t tail = len % SIV_BYTES, last = len - tail - SIV_BYTES;
    if (tail == 0) {
        block_store(ending,
                    block_load(text + last) ^ block_load(siv->sum) ^ block_load(siv->whole_mask));
    } else {
        block_store(ending, block_load(text + last));
        block_store(ending + SIV_BYTES, (block){0});
        block_store(ending + tail, block_load(text + last + tail) ^ block_load(siv->sum));
        ending[SIV_BYTES + tail] = END_MARK;
        xor_into(ending + SIV_BYTES, block_load(siv->padded_mask));
    }
    run_mac(siv, text, last, tail == 0 ? 1 : 2);
}

static void crypt_text(struct siv *siv, const uint8_t *tag, const uint8_t *in, uint8_t *out,
                       size_t len)
{
    block_store(siv->message.counter.next,
                block_load(tag) & block_from_be64(UINT64_MAX, 0x7fffffff7fffffff));
    siv_counter_xor(siv->cipher, siv->keys + key_stride(siv->cipher), COUNT_LAST_BIG_ENDIAN,
                    &siv->message.counter, in, out, len);
}

void siv_encrypt(struct siv *siv, const uint8_t *in, uint8_t *out, size_t len,
                 uint8_t tag[SIV_TAG_BYTES])
{
    authenticate(siv, in, len);
    block_store(tag, block_load(siv->message.mac));
    crypt_text(siv, tag, in, out, len);
    clear_registers();
}

bool siv_decrypt(struct siv *siv, const uint8_t *in, uint8_t *out, size_t len,
                 const uint8_t tag[SIV_TAG_BYTES])
{
    crypt_text(siv, tag, in, out, len);
    authenticate(siv, out, len);
    const bool is_authentic = secrets_equal(siv->message.mac, tag, SIV_TAG_BYTES);
    clear_registers();
    if (!is_authentic && len > 0)
        wipe(out, len);
    return is_authentic;
}
