#include "modes/des3_wrap.h"

#include "base/secret.h"
#include "modes/wrap.h"
#include "vec/registers.h"

enum { SIZE = DES3_WRAP_BLOCK_BYTES };

/* RFC 3217, section 3.1, step 8. */
static const uint8_t outer_iv[MAX_BLOCK_BYTES] = {0x4a, 0xdd, 0xa2, 0x2c, 0x79, 0xe8, 0x21, 0x05};

static void checksum(const struct sha_ops *sha1, const uint8_t *key, size_t len, uint8_t sum[SIZE])
{
    struct {
        struct sha sha;
        uint8_t digest[SHA1_BYTES];
    } work;
    sha1_init(&work.sha, sha1);
    sha_update(&work.sha, key, len);
    sha_final(&work.sha, work.digest);
    move_units(sum, work.digest, SIZE);
    wipe(&work, sizeof work);
}

OUT_OF_LINE void reverse(uint8_t *blocks, size_t len)
{
    for (size_t at = 0; 2 * at < len; at += SIZE) {
        const uint64_t low = load_le64(blocks + at), high = load_le64(blocks + len - SIZE - at);
        store_be64(blocks + at, high);
        store_be64(blocks + len - SIZE - at, low);
        memory_barrier(blocks);
    }
    clear_registers();
}

void des3_wrap(struct block_mode *cbc, const struct sha_ops *sha1, const uint8_t random_iv[SIZE],
               const uint8_t *in, uint8_t *out, size_t len)
{
    uint8_t *key = out + SIZE;
    move_units(key, in, len);
    checksum(sha1, key, len, key + len);
    move_units(out, random_iv, SIZE);
    move_units(cbc->chain, random_iv, SIZE);
    block_mode_crypt(cbc, key, key, len + SIZE);

    reverse(out, len + DES3_WRAP_OVERHEAD);
    block_mode_start(cbc, outer_iv);
    block_mode_crypt(cbc, out, out, len + DES3_WRAP_OVERHEAD);
}

/* The output has room for the key alone, so the blocks at its two ends are kept apart. */
bool des3_unwrap(struct block_mode *cbc, const struct sha_ops *sha1, const uint8_t *in,
                 uint8_t *out, size_t len)
{
    const size_t key_len = len - DES3_WRAP_OVERHEAD;
    struct {
        uint8_t sum[SIZE], iv[SIZE], true_sum[SIZE];
    } ends;
    block_mode_start(cbc, outer_iv);
    block_mode_crypt(cbc, in, ends.sum, SIZE);
    block_mode_crypt(cbc, in + SIZE, out, key_len);
    block_mode_crypt(cbc, in + SIZE + key_len, ends.iv, SIZE);
    reverse(ends.sum, SIZE);
    reverse(out, key_len);
    reverse(ends.iv, SIZE);

    move_units(cbc->chain, ends.iv, SIZE);
    block_mode_crypt(cbc, out, out, key_len);
    block_mode_crypt(cbc, ends.sum, ends.sum, SIZE);
    block_mode_start(cbc, outer_iv);
    checksum(sha1, out, key_len, ends.true_sum);
    const bool matches = secrets_equal(ends.sum, ends.true_sum, SIZE);
    wipe(&ends, sizeof ends);
    if (!matches)
        wipe(out, key_len);
    return matches;
}
