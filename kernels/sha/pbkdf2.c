#include "sha/pbkdf2.h"

#include "base/secret_memory.h"
#include "sha/padding.h"

enum { INNER_PAD = 0x36, OUTER_PAD = 0x5c };

struct work {
    struct sha inner, outer; /* HMAC's two states, after a block of padded key each. */
    struct sha running;
    struct hmac_chain chains[MAX_HMAC_CHAINS];
    uint8_t buffer[SHA_BLOCK_BYTES];
};

static void key_state(const struct pbkdf2 *input, struct work *work, struct sha *sha, uint8_t pad)
{
    memset(work->buffer, 0, sizeof work->buffer);
    input->init(sha, input->ops);
    if (input->password_len > SHA_BLOCK_BYTES) {
        sha_update(sha, input->password, input->password_len);
        sha_final(sha, work->buffer);
        input->init(sha, input->ops);
    } else {
        xor_bytes(work->buffer, work->buffer, input->password, input->password_len);
    }
    for (size_t i = 0; i < sizeof work->buffer; i++)
        work->buffer[i] ^= pad;
    sha_update(sha, work->buffer, sizeof work->buffer);
}

/* Ends the inner hash in `running`, and takes its digest through the outer one. */
static void finish_hmac(struct work *work, uint8_t *mac)
{
    sha_final(&work->running, mac);
    copy_secret(&work->running, &work->outer, sizeof work->running);
    sha_update(&work->running, mac, work->outer.digest_len);
    sha_final(&work->running, mac);
}

static void start_chain(const struct pbkdf2 *input, struct work *work, struct hmac_chain *chain,
                        uint32_t number)
{
    uint8_t suffix[4];
    store_be32(suffix, number);
    copy_secret(&work->running, &work->inner, sizeof work->running);
    sha_update(&work->running, input->salt, input->salt_len);
    sha_update(&work->running, suffix, sizeof suffix);
    finish_hmac(work, chain->last);
    copy_secret(chain->sum, chain->last, sizeof chain->sum);
}

/* For a kernel with no loop of its own. Each digest lands in a block that is already padded. */
OUT_OF_LINE void iterate_by_compressing(struct work *work, struct hmac_chain *chain,
                                        uint64_t rounds)
{
    const struct sha *const states[] = {&work->inner, &work->outer};
    const size_t digest_len = work->inner.digest_len;
    for (size_t at = 0; at < SHA_BLOCK_BYTES; at += LANE_BYTES)
        block_store(work->buffer + at,
                    sha_padded_piece(chain->last, SHA_BLOCK_BYTES + digest_len, at));
    for (; rounds > 0; rounds--) {
        for (size_t i = 0; i < COUNT_OF(states); i++) {
            memcpy(work->running.h, states[i]->h, sizeof work->running.h);
            work->inner.ops->compress(work->running.h, work->buffer, 1, work->buffer);
        }
        xor_bytes(chain->sum, chain->sum, work->buffer, sizeof chain->sum);
    }
}

OUT_OF_LINE void give_out(uint8_t *key, const struct hmac_chain *chain, size_t len)
{
    for (size_t at = 0; at < len; at += LANE_BYTES)
        block_store_partial(key + at, block_load(chain->sum + at), min_size(len - at, LANE_BYTES));
    clear_registers();
}

void pbkdf2_derive(const struct pbkdf2 *input, uint8_t *key, size_t len)
{
    struct work work = {0};
    key_state(input, &work, &work.inner, INNER_PAD);
    key_state(input, &work, &work.outer, OUTER_PAD);
    const size_t digest_len = work.inner.digest_len;

    for (size_t at = 0; at < len;) {
        const size_t count = min_size((len - at - 1) / digest_len + 1, MAX_HMAC_CHAINS);
        for (size_t i = 0; i < count; i++)
            start_chain(input, &work, &work.chains[i], (uint32_t)(at / digest_len + i + 1));
        if (input->ops->iterate)
            input->ops->iterate(work.inner.h, work.outer.h, work.chains, count,
                                input->iterations - 1);
        for (size_t i = 0; i < count; i++, at += digest_len) {
            if (!input->ops->iterate)
                iterate_by_compressing(&work, &work.chains[i], input->iterations - 1);
            give_out(key + at, &work.chains[i], min_size(len - at, digest_len));
        }
    }
    wipe(&work, sizeof work);
}
