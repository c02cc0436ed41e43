#include "modes/ecb_cbc.h"

#include "modes/masks.h"
#include "vec/registers.h"

size_t block_mode_size(const struct block_ops *cipher)
{
    return sizeof(struct block_mode) + cipher->key_state_bytes;
}

void block_mode_init(struct block_mode *mode, const struct block_ops *cipher, bool chained)
{
    *mode = (struct block_mode){
        .cipher = cipher, .block_bytes = (uint8_t)cipher->block_bytes, .chained = chained};
}

void block_mode_set_key(struct block_mode *mode, const uint8_t *key, size_t key_len,
                        bool encrypting)
{
    mode->encrypting = encrypting;
    wipe(mode->held, sizeof mode->held);
    mode->cipher->set_key(mode->key_state, key, key_len, encrypting ? FORWARD : INVERSE);
}

void block_mode_start(struct block_mode *mode, const uint8_t iv[MAX_BLOCK_BYTES])
{
    mode->held_len = 0;
    block_store(mode->chain, block_load(iv));
}

size_t block_mode_yield(const struct block_mode *mode, size_t len, bool padded)
{
    size_t total = mode->held_len + len;
    if (padded && !mode->encrypting && total > 0)
        total--;
    return total & -(size_t)mode->block_bytes;
}

static void hold(struct block_mode *mode, const uint8_t *in, size_t len)
{
    if (len == 0)
        return;
    block_store_partial(mode->held + mode->held_len, block_load_partial(in, len), len);
    mode->held_len += (uint8_t)len;
    clear_registers();
}

/* Not memmove(), which would leave plaintext in registers that the kernel may not clear. */
static uint8_t *move_blocks_up(uint8_t *to, const uint8_t *from, size_t len)
{
    for (; len > 0; len -= sizeof(uint64_t)) {
        store_le64(to + len - sizeof(uint64_t), load_le64(from + len - sizeof(uint64_t)));
        memory_barrier(to);
    }
    return to;
}

void block_mode_update(struct block_mode *mode, const uint8_t *in, uint8_t *out, size_t len,
                       bool padded)
{
    const size_t size = mode->block_bytes;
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
    uint8_t first[MAX_BLOCK_BYTES];
    hold(mode, in, size - held);
    block_store(first, block_load(mode->held));
    mode->held_len = 0;
    hold(mode, in + taken, len - taken);

    /* Output runs `held` bytes ahead of input, so in place it would overwrite what comes next. */
    const uint8_t *rest = in + size - held;
    if ((uintptr_t)in - (uintptr_t)out < held)
        rest = move_blocks_up(out + size, rest, yield - size);
    block_mode_crypt(mode, first, out, size);
    if (yield > size)
        block_mode_crypt(mode, rest, out + size, yield - size);
    wipe(first, sizeof first);
}

enum block_result block_mode_finish(struct block_mode *mode, uint8_t last[MAX_BLOCK_BYTES],
                                    size_t *len, bool padded)
{
    const size_t size = mode->block_bytes, held = mode->held_len;
    *len = 0;
    if (padded && mode->encrypting)
        memset(mode->held + held, (int)(size - held), size - held);
    else if (held != size)
        return held == 0 && !padded ? BLOCK_OK : BLOCK_PARTIAL;

    mode->held_len = 0;
    block_mode_crypt(mode, mode->held, last, size);
    if (mode->encrypting || !padded) {
        *len = size;
        return BLOCK_OK;
    }
    uint8_t padding = last[size - 1];
    uint64_t good = mask_if_less(0, padding) & mask_if_less(padding, size + 1) &
                    mask_if_ends_in(last + size, size, padding, padding);
    *len = (size_t)(good & (uint64_t)(size - padding));
    return (enum block_result)(~good & BLOCK_BAD_PADDING);
}
