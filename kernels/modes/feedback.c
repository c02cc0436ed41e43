#include "modes/feedback.h"

#include "base/secret.h"
#include "block/feedback.h"
#include "vec/registers.h"

enum { TILE_BYTES = 1024 };

/* Takes bytes that stay within the present block. */
OUT_OF_LINE void crypt_in_block(struct feedback *mode, bool encrypting, const uint8_t *in,
                                uint8_t *out, size_t len)
{
    uint8_t *keystream = mode->iv + mode->used;
    const block input = block_load_partial(in, len), output = input ^ block_load(keystream);
    block_store_partial(out, output, len);
    if (mode->chain == CHAIN_CFB)
        block_store_partial(keystream, encrypting ? output : input, len);
    mode->used = (unsigned)((mode->used + len) & (mode->cipher->block_bytes - 1));
}

static void crypt_bytes(struct feedback *mode, bool encrypting, const uint8_t *in, uint8_t *out,
                        size_t len)
{
    const size_t size = mode->cipher->block_bytes;
    const size_t head = mode->used ? min_size(len, size - mode->used) : 0;
    const size_t tail = (len - head) & (size - 1), whole = len - head - tail;
    if (head > 0)
        crypt_in_block(mode, encrypting, in, out, head);
    if (whole > 0)
        feedback_crypt_blocks(mode, encrypting, in + head, out + head, whole);
    if (tail > 0) {
        mode->cipher->encrypt(mode->key_state, mode->iv, mode->iv, 1);
        crypt_in_block(mode, encrypting, in + head + whole, out + head + whole, tail);
    }
    if (tail > 0 || whole == 0) /* Otherwise the kernel has done so. */
        clear_registers();
}

/* The cipher's input for each of `count` units, from unit `first`. */
OUT_OF_LINE void lay_out_inputs(struct feedback *mode, uint8_t *tile, const uint8_t *in,
                                size_t first, size_t count)
{
    const size_t size = mode->cipher->block_bytes;
    block x = block_load(mode->iv);
    for (size_t i = 0; i < count; i++) {
        block_store(tile + i * size, x);
        x = shift_in_unit(mode->chain, x, load_unit(mode->chain, in, first + i), size);
    }
    block_store_partial(mode->iv, x, size);
}

OUT_OF_LINE void add_keystream(const struct feedback *mode, const uint8_t *tile, const uint8_t *in,
                               uint8_t *out, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const block keystream = block_from_byte(tile[i * mode->cipher->block_bytes]);
        store_unit(mode->chain, out, first + i, load_unit(mode->chain, in, first + i) ^ keystream);
    }
    clear_registers();
}

/* CFB8 and CFB1 feed back ciphertext, which decryption has in advance, so its blocks are
 * independent. */
OUT_OF_LINE void decrypt_units(struct feedback *mode, const uint8_t *in, uint8_t *out, size_t count)
{
    _Alignas(block) uint8_t tile[TILE_BYTES + sizeof(block)];
    const size_t size = mode->cipher->block_bytes, per_tile = whole_blocks(TILE_BYTES, size);
    for (size_t first = 0; first < count; first += per_tile) {
        const size_t now = min_size(count - first, per_tile);
        lay_out_inputs(mode, tile, in, first, now);
        mode->cipher->encrypt(mode->key_state, tile, tile, now);
        add_keystream(mode, tile, in, out, first, now);
    }
    for (size_t at = 0; at <= min_size(count, per_tile) * size; at += sizeof(block))
        wipe(tile + at, sizeof(block)); /* memset() is slow to start. */
}

/* One unit alone has no others to run beside, and its input is ready as it is. */
OUT_OF_LINE void decrypt_unit(struct feedback *mode, const uint8_t *in, uint8_t *out)
{
    const size_t size = mode->cipher->block_bytes;
    block keystream;
    mode->cipher->encrypt(mode->key_state, mode->iv, (uint8_t *)&keystream, 1);
    const block unit = load_unit(mode->chain, in, 0);
    store_unit(mode->chain, out, 0, unit ^ keystream);
    block_store_partial(mode->iv, shift_in_unit(mode->chain, block_load(mode->iv), unit, size),
                        size);
    wipe(&keystream, sizeof keystream);
    clear_registers();
}

void feedback_crypt(struct feedback *mode, bool encrypting, const uint8_t *in, uint8_t *out,
                    size_t count)
{
    if (mode->chain == CHAIN_CFB || mode->chain == CHAIN_OFB)
        crypt_bytes(mode, encrypting, in, out, count);
    else if (encrypting)
        mode->cipher->chain(mode->key_state, mode->chain, mode->iv, in, out, count);
    else if (count == 1)
        decrypt_unit(mode, in, out);
    else
        decrypt_units(mode, in, out, count);
}
