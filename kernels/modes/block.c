#include "modes/block.h"

#include "block/parallel.h"

#define VEC_BYTES 8 /* For scrub(). */
#include "vec/vec.h"

enum { TLS_MAX_PADDING = 255 }; /* Besides the byte that gives its length. */

size_t block_mode_size(const struct block_ops *aes)
{
    return sizeof(struct block_mode) + aes->key_state_bytes;
}

void block_mode_init(struct block_mode *mode, const struct block_ops *aes, bool chained)
{
    *mode = (struct block_mode){.aes = aes, .chained = chained};
}

void block_mode_set_key(struct block_mode *mode, const uint8_t *key, size_t key_len,
                        bool encrypting)
{
    mode->encrypting = encrypting;
    wipe(mode->key_state, mode->aes->key_state_bytes);
    mode->aes->set_key(mode->key_state, key, key_len, encrypting ? FORWARD : INVERSE);
}

void block_mode_start(struct block_mode *mode, const uint8_t iv[AES_BLOCK_BYTES])
{
    mode->held_len = 0;
    block_store(mode->chain, block_load(iv));
}

void block_mode_crypt(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len)
{
    const struct block_ops *aes = mode->aes;
    size_t blocks = len / AES_BLOCK_BYTES;
    if (blocks == 0)
        return;
    if (!mode->chained)
        (mode->encrypting ? aes->encrypt : aes->decrypt)(mode->key_state, in, out, blocks);
    else if (mode->encrypting)
        aes->chain(mode->key_state, CHAIN_CBC, mode->chain, in, out, blocks);
    else
        block_unchain(aes, mode->key_state, CHAIN_CBC, mode->chain, in, out, blocks);
}

size_t block_mode_yield(const struct block_mode *mode, size_t len, bool padded)
{
    size_t total = mode->held_len + len;
    if (padded && !mode->encrypting && total > 0)
        total--;
    return total - total % AES_BLOCK_BYTES;
}

static void hold(struct block_mode *mode, const uint8_t *in, size_t len)
{
    if (len == 0)
        return;
    block_store_partial(mode->held + mode->held_len, block_load_partial(in, len), len);
    mode->held_len += len;
    clear_registers();
}

/* Not memmove(), which would leave plaintext in registers that the kernel may not clear. */
static uint8_t *move_blocks_up(uint8_t *to, const uint8_t *from, size_t len)
{
    for (; len > 0; len -= AES_BLOCK_BYTES) {
        block_store(to + len - AES_BLOCK_BYTES, block_load(from + len - AES_BLOCK_BYTES));
        memory_barrier(to);
    }
    return to;
}

void block_mode_update(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len,
                       bool padded)
{
    size_t yield = block_mode_yield(mode, len, padded), held = mode->held_len;
    if (yield == 0) {
        hold(mode, in, len);
        return;
    }
    size_t taken = yield - held;
    if (held == 0) {
        block_mode_crypt(mode, in, out, yield);
        hold(mode, in + taken, len - taken);
        return;
    }

    /* The first block is put aside, and what will be held is read before anything is written. */
    uint8_t first[AES_BLOCK_BYTES];
    hold(mode, in, AES_BLOCK_BYTES - held);
    block_store(first, block_load(mode->held));
    mode->held_len = 0;
    hold(mode, in + taken, len - taken);

    /* Output runs `held` bytes ahead of input, so in place it would overwrite what comes next. */
    const uint8_t *rest = in + AES_BLOCK_BYTES - held;
    if ((uintptr_t)in - (uintptr_t)out < held)
        rest = move_blocks_up(out + AES_BLOCK_BYTES, rest, yield - AES_BLOCK_BYTES);
    block_mode_crypt(mode, first, out, AES_BLOCK_BYTES);
    block_mode_crypt(mode, rest, out + AES_BLOCK_BYTES, yield - AES_BLOCK_BYTES);
    wipe(first, sizeof first);
}

/* All ones if a < b, else zero. Both are below 2^63. */
static uint64_t mask_if_less(uint64_t a, uint64_t b)
{
    return value_barrier(-((a - b) >> 63));
}

static uint8_t select_byte(uint64_t mask, uint8_t if_set, uint8_t if_clear)
{
    return (uint8_t)(if_clear ^ (mask & (if_set ^ if_clear)));
}

/* All ones if the `count` bytes before `end` all equal `value`. Reads `window` bytes regardless. */
static uint64_t mask_if_ends_in(const uint8_t *end, size_t window, uint64_t count, uint8_t value)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < window; i++)
        difference |= mask_if_less(value_barrier(i), count) & (*(end - 1 - i) ^ value);
    return mask_if_less(difference, 1);
}

enum block_result block_mode_finish(struct block_mode *mode, uint8_t last[AES_BLOCK_BYTES],
                                    size_t *len, bool padded)
{
    size_t held = mode->held_len;
    *len = 0;
    if (padded && mode->encrypting)
        memset(mode->held + held, (int)(AES_BLOCK_BYTES - held), AES_BLOCK_BYTES - held);
    else if (held != AES_BLOCK_BYTES)
        return held == 0 && !padded ? BLOCK_OK : BLOCK_PARTIAL;

    mode->held_len = 0;
    block_mode_crypt(mode, mode->held, last, AES_BLOCK_BYTES);
    if (mode->encrypting || !padded) {
        *len = AES_BLOCK_BYTES;
        return BLOCK_OK;
    }
    uint8_t padding = last[AES_BLOCK_BYTES - 1];
    uint64_t good = mask_if_less(0, padding) & mask_if_less(padding, AES_BLOCK_BYTES + 1) &
                    mask_if_ends_in(last + AES_BLOCK_BYTES, AES_BLOCK_BYTES, padding, padding);
    *len = (size_t)(good & (uint64_t)(AES_BLOCK_BYTES - padding));
    return (enum block_result)(~good & BLOCK_BAD_PADDING);
}

WORKER stack_mark split_worker(const uint8_t *record, size_t *split_len, uint8_t *mac,
                               size_t mac_len, bool ssl3)
{
    size_t len = *split_len;
    const uint8_t *length_byte = record + len - 1;
    uint8_t padding = *length_byte;
    uint64_t good = mask_if_less(padding, len - mac_len);
    if (ssl3) /* Its padding may hold anything, but is as short as can be. */
        good &= mask_if_less(padding, AES_BLOCK_BYTES);
    else
        good &= mask_if_ends_in(length_byte, min_size(TLS_MAX_PADDING, len - 1), padding, padding);

    /* A barrel shifter brings the MAC to the front of the record's tail, read backwards. */
    uint8_t tail[TLS_MAX_PADDING + TLS_MAX_MAC_BYTES] = {0};
    size_t present = min_size(TLS_MAX_PADDING + mac_len, len - 1);
    for (size_t i = 0; i < present; i++)
        tail[i] = *(length_byte - 1 - i);
    for (size_t step = (TLS_MAX_PADDING + 1) / 2; step > 0; step /= 2) {
        uint64_t shifts = mask_if_less(0, padding & step);
        for (size_t i = 0; i < step - 1 + mac_len; i++)
            tail[i] = select_byte(shifts, tail[i + step], tail[i]);
    }
    for (size_t i = 0; i < mac_len; i++)
        mac[i] = select_byte(good, tail[mac_len - 1 - i], mac[i]);
    *split_len = len - mac_len - (size_t)(good & (padding + 1u));
    return stack_mark_here();
}

size_t tls_split_record(const uint8_t *record, size_t len, uint8_t *mac, size_t mac_len, bool ssl3)
{
    scrub(split_worker(record, &len, mac, mac_len, ssl3));
    return len;
}
