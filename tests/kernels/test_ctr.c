/* Streaming CTR over every AES kernel, against the reference cipher. */
#include "support/support.h"

#include <stdlib.h>

#include "block/aes/aes.h"
#include "modes/ctr.h"
#include "reference/aes.h"

enum { LONGEST = 2 * 512 + CTR_BLOCK_BYTES, BLOCKS = LONGEST / CTR_BLOCK_BYTES };

/* A stream and what it should give. */
struct stream {
    struct ctr *ctr;
    uint8_t counters[BLOCKS + 1][CTR_BLOCK_BYTES];
    uint8_t plain[LONGEST], cipher[LONGEST];
};

static struct ctr *new_ctr(const struct block_ops *aes)
{
    struct ctr *ctr = aligned_alloc(CACHE_LINE, round_up(ctr_size(aes), CACHE_LINE));
    ctr_init(ctr, aes);
    return ctr;
}

/* Gives the stream a new random key, and works out its answers from counters[0]. */
static void rekey(struct stream *stream)
{
    uint8_t key[32];
    size_t key_len = 16 + 8 * random_below(3);
    random_bytes(key, sizeof key);
    random_bytes(stream->plain, LONGEST);
    for (size_t i = 0; i < BLOCKS; i++) {
        reference_aes_encrypt(key, key_len, stream->counters[i],
                              stream->cipher + i * CTR_BLOCK_BYTES);
        uint8_t *next = memcpy(stream->counters[i + 1], stream->counters[i], CTR_BLOCK_BYTES);
        for (int at = CTR_BLOCK_BYTES - 1; at >= 0 && ++next[at] == 0; at--)
            continue;
    }
    for (size_t i = 0; i < LONGEST; i++)
        stream->cipher[i] ^= stream->plain[i];
    ctr_set_key(stream->ctr, key, key_len);
}

static void expect_position(const struct stream *stream, size_t done)
{
    uint8_t counter[CTR_BLOCK_BYTES];
    assert_int_equal(ctr_position(stream->ctr, counter), done % CTR_BLOCK_BYTES);
    assert_memory_equal(counter, stream->counters[(done + 15) / CTR_BLOCK_BYTES], CTR_BLOCK_BYTES);
}

static void expect_in_pieces(struct stream *stream, size_t len, size_t longest_piece)
{
    uint8_t out[LONGEST];
    for (size_t done = 0; done < len;) {
        size_t piece = min_size(len - done, random_below(longest_piece + 1));
        ctr_xor(stream->ctr, stream->plain + done, out + done, piece);
        expect_position(stream, done += piece);
    }
    assert_memory_equal(out, stream->cipher, len);
}

static void every_length_and_placement(void **state)
{
    struct stream stream = {.ctr = new_ctr(ops_under_test(state))};
    struct guarded first = guarded_new(2 * LONGEST), second = guarded_new(LONGEST);
    random_bytes(stream.counters[0], CTR_BLOCK_BYTES);
    rekey(&stream);
    for (size_t len = 0; len <= LONGEST; len++) {
        uint8_t *in = first.end - len;
        uint8_t *outs[] = {second.start, second.end - len, in, in - 1 - random_below(80)};
        for (size_t i = 0; i < COUNT_OF(outs); i++) {
            memcpy(in, stream.plain, len);
            ctr_set_counter(stream.ctr, stream.counters[0]);
            ctr_xor(stream.ctr, in, outs[i], len);
            assert_memory_equal(outs[i], stream.cipher, len);
            expect_position(&stream, len);
        }
    }
    guarded_free(first);
    guarded_free(second);
    free(stream.ctr);
}

static void carries_at_each_position(void **state)
{
    struct stream stream = {.ctr = new_ctr(ops_under_test(state))};
    for (size_t ones = 4; ones <= CTR_BLOCK_BYTES; ones += 4) {
        for (size_t before_carry = 0; before_carry < BLOCKS; before_carry++) {
            random_bytes(stream.counters[0], CTR_BLOCK_BYTES);
            memset(stream.counters[0] + CTR_BLOCK_BYTES - ones, 0xff, ones);
            stream.counters[0][CTR_BLOCK_BYTES - 1] -= before_carry;
            rekey(&stream);
            for (size_t longest_piece = 40; longest_piece < 100 * LONGEST; longest_piece *= 30) {
                ctr_set_counter(stream.ctr, stream.counters[0]);
                expect_in_pieces(&stream, LONGEST, longest_piece);
            }
        }
    }
    free(stream.ctr);
}

/* Keystream made ahead under the old key must not show, nor move the counter. */
static void a_new_key_goes_on_from_the_next_unused_counter(void **state)
{
    struct stream stream = {.ctr = new_ctr(ops_under_test(state))};
    for (int round = 0; round < 50; round++) {
        rekey(&stream);
        size_t len = random_below(LONGEST);
        expect_in_pieces(&stream, len, 1 + random_below(200));
        memmove(stream.counters[0], stream.counters[(len + 15) / CTR_BLOCK_BYTES], CTR_BLOCK_BYTES);
    }
    free(stream.ctr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_and_placement),
        cmocka_unit_test(carries_at_each_position),
        cmocka_unit_test(a_new_key_goes_on_from_the_next_unused_counter),
    };
    return run_on_each_kernel(&aes_family, tests, COUNT_OF(tests));
}
