/*
 * A counter block is a byte of flags, the nonce, and a big-endian count in the bytes that are left.
 * The MAC's first block, B0, has more flags, and the payload's length in place of the count. The
 * AAD follows it behind its own length, and then the payload, each padded with zeros. Counter 0
 * masks the tag, and the payload's counters begin at 1.
 */
#include "modes/ccm.h"

#include "base/secret_memory.h"
#include "block/parallel.h"

enum {
    HAS_AAD_FLAG = 0x40,
    LEAST_LONG_AAD = 0xff00, /* From here on, its length takes more than two bytes. */
    TURN_BYTES = 8192,       /* What one pass touched is still in L1 for the other. */
};

struct ccm {
    struct {
        uint8_t mac[CCM_BLOCK_BYTES];
        uint8_t tag[CCM_BLOCK_BYTES];
        uint8_t first_counter[CCM_BLOCK_BYTES], counter[CCM_BLOCK_BYTES];
        uint8_t masks[2 * CCM_BLOCK_BYTES]; /* The keystream of the tag, then of a partial block. */
        uint8_t padded[2 * CCM_BLOCK_BYTES]; /* Blocks that the MAC cannot take where they lie. */
    } message;
    const struct block_ops *cipher;
    _Alignas(CACHE_LINE) uint8_t key[];
};

size_t ccm_size(const struct block_ops *cipher)
{
    return sizeof(struct ccm) + cipher->key_state_bytes;
}

void ccm_init(struct ccm *ccm, const struct block_ops *cipher)
{
    *ccm = (struct ccm){.cipher = cipher};
}

void ccm_set_key(struct ccm *ccm, const uint8_t *key, size_t key_len)
{
    wipe_small(&ccm->message, sizeof ccm->message);
    ccm->cipher->set_key(ccm->key, key, key_len, FORWARD);
}

INLINE void mac_blocks(struct ccm *ccm, const uint8_t *data, size_t blocks)
{
    ccm->cipher->chain(ccm->key, CHAIN_MAC, ccm->message.mac, data, NULL, blocks);
}

INLINE block counter_zero(const struct ccm_format *format)
{
    const uint64_t low = load_le64(format->nonce), high = load_le64(format->nonce + 8);
    const uint64_t flags = CCM_BLOCK_BYTES - 2 - format->nonce_len;
    return block_from_le64(flags | low << 8, low >> 56 | high << 8) &
           block_load(leading_ones(1 + format->nonce_len));
}

/* The count's bytes are zeros in counter 0, so XOR fills them in. */
INLINE block numbered_counter(const struct ccm *ccm, uint64_t count)
{
    return block_load(ccm->message.first_counter) ^ block_from_be64(0, count);
}

/* Writes a block that begins with the AAD's length, and returns the bytes that this takes. */
INLINE size_t encode_aad_len(uint8_t out[CCM_BLOCK_BYTES], uint64_t len)
{
    if (LIKELY(len < LEAST_LONG_AAD)) {
        block_store(out, block_from_be64(len << 48, 0));
        return 2;
    }
    if (len <= UINT32_MAX) {
        block_store(out, block_from_be64(UINT64_C(0xfffe) << 48 | len << 16, 0));
        return 6;
    }
    block_store(out, block_from_be64(UINT64_C(0xffff) << 48 | len >> 16, len << 48));
    return 10;
}

OUT_OF_LINE void mac_rest_of_aad(struct ccm *ccm, const uint8_t *aad, size_t len)
{
    const size_t tail = len % CCM_BLOCK_BYTES;
    if (len > tail)
        mac_blocks(ccm, aad, len / CCM_BLOCK_BYTES);
    if (tail > 0) {
        block_store(ccm->message.padded, block_load_partial(aad + len - tail, tail));
        mac_blocks(ccm, ccm->message.padded, 1);
    }
}

void ccm_start(struct ccm *ccm, const struct ccm_format *format, const uint8_t *aad, size_t aad_len)
{
    uint8_t *b0 = ccm->message.padded, *b1 = b0 + CCM_BLOCK_BYTES;
    const uint64_t flags = (aad_len > 0 ? HAS_AAD_FLAG : 0) | (format->tag_len / 2u - 1) << 3;
    const block counter = counter_zero(format);
    block_store(ccm->message.first_counter, counter);
    block_store(ccm->message.mac, (block){0});
    block_store(b0, counter ^ block_from_be64(flags << 56, format->len));
    if (aad_len == 0) {
        mac_blocks(ccm, b0, 1);
        return;
    }
    const size_t used = encode_aad_len(b1, aad_len);
    const size_t head = min_size(aad_len, CCM_BLOCK_BYTES - used);
    block_store_partial(b1 + used, block_load_partial(aad, head), head);
    mac_blocks(ccm, b0, 2);
    if (aad_len > head)
        mac_rest_of_aad(ccm, aad + head, aad_len - head);
}

INLINE void crypt_blocks(struct ccm *ccm, const uint8_t *in, uint8_t *out, size_t len,
                         bool encrypting)
{
    ccm_fn *stitched = encrypting ? ccm->cipher->ccm_encrypt : ccm->cipher->ccm_decrypt;
    if (stitched) {
        block_store(ccm->message.counter, numbered_counter(ccm, 1));
        stitched(ccm->key, ccm->message.mac, ccm->message.counter, in, out, len / CCM_BLOCK_BYTES);
        return;
    }
    for (size_t at = 0; at < len; at += TURN_BYTES) {
        const size_t blocks = min_size(len - at, TURN_BYTES) / CCM_BLOCK_BYTES;
        block_store(ccm->message.counter, numbered_counter(ccm, 1 + at / CCM_BLOCK_BYTES));
        if (encrypting)
            mac_blocks(ccm, in + at, blocks);
        block_ctr32(ccm->cipher, ccm->key, ccm->message.counter, in + at, out + at, blocks);
        if (!encrypting)
            mac_blocks(ccm, out + at, blocks);
    }
}

/* Apart, so that no register that outlives a call holds keystream. */
OUT_OF_LINE void crypt_tail(struct ccm *ccm, const uint8_t *in, uint8_t *out, size_t len,
                            bool encrypting)
{
    const block input = block_load_partial(in, len);
    const block output =
        input ^ (block_load(ccm->message.masks + CCM_BLOCK_BYTES) & block_load(leading_ones(len)));
    block_store(ccm->message.padded, encrypting ? input : output);
    block_store_partial(out, output, len);
}

/* Leaves the tag in `mac`. */
INLINE void crypt_payload(struct ccm *ccm, const uint8_t *in, uint8_t *out, size_t len,
                          bool encrypting)
{
    const size_t tail = len % CCM_BLOCK_BYTES, whole = len - tail;

    /* These two blocks wait for nothing, so they are made while the MAC of the AAD finishes. */
    uint8_t *masks = ccm->message.masks;
    block_store(masks, numbered_counter(ccm, 0));
    block_store(masks + CCM_BLOCK_BYTES, numbered_counter(ccm, 1 + whole / CCM_BLOCK_BYTES));
    ccm->cipher->encrypt(ccm->key, masks, masks, tail > 0 ? 2 : 1);

    if (whole > 0)
        crypt_blocks(ccm, in, out, whole, encrypting);
    if (tail > 0) {
        crypt_tail(ccm, in + whole, out + whole, tail, encrypting);
        mac_blocks(ccm, ccm->message.padded, 1);
        wipe(ccm->message.padded, CCM_BLOCK_BYTES);
    }
    block_store(ccm->message.mac, block_load(ccm->message.mac) ^ block_load(masks));
}

void ccm_encrypt(struct ccm *ccm, const uint8_t *in, uint8_t *out, size_t len)
{
    crypt_payload(ccm, in, out, len, true);
    block_store(ccm->message.tag, block_load(ccm->message.mac));
    clear_registers();
}

bool ccm_decrypt(struct ccm *ccm, const uint8_t *in, uint8_t *out, size_t len, const uint8_t *tag,
                 size_t tag_len)
{
    crypt_payload(ccm, in, out, len, false);
    const bool is_authentic = secrets_equal(ccm->message.mac, tag, tag_len);
    clear_registers();
    if (!is_authentic && len > 0)
        wipe(out, len);
    return is_authentic;
}

void ccm_get_tag(const struct ccm *ccm, uint8_t *tag, size_t tag_len)
{
    block_store_partial(tag, block_load(ccm->message.tag), tag_len);
    clear_registers();
}
