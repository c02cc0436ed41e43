/* OCB on every AES kernel, against RFC 7253's answers and a literal transcription. */
#include "block/aes/aes.h"
#include "modes/ocb.h"
#include "reference/aes.h"
#include "support/support.h"

enum { SIZE = OCB_BLOCK_BYTES, LONGEST = 300 * SIZE };

struct message {
    size_t key_len, nonce_len, tag_len, aad_len, len;
    uint8_t key[32], nonce[OCB_MAX_NONCE_BYTES], tag[SIZE];
    uint8_t aad[LONGEST], plaintext[LONGEST], ciphertext[LONGEST];
};

static void encipher(const struct message *m, uint8_t x[SIZE])
{
    uint8_t in[SIZE];
    reference_aes_encrypt(m->key, m->key_len, memcpy(in, x, SIZE), x);
}

static void add(uint8_t *sum, const uint8_t *x, size_t len)
{
    xor_bytes(sum, sum, x, len);
}

/* Adds L_* doubled `times` times, which is L_$ for 1 and L_i for i + 2. */
static void add_l(uint8_t offset[SIZE], const uint8_t l_star[SIZE], size_t times)
{
    uint8_t l[SIZE];
    memcpy(l, l_star, SIZE);
    while (times-- > 0) {
        const uint8_t overflow = l[0] & 0x80 ? 0x87 : 0;
        for (size_t i = 0; i < SIZE; i++)
            l[i] = (uint8_t)(l[i] << 1 ^ (i + 1 < SIZE ? l[i + 1] >> 7 : overflow));
    }
    add(offset, l, SIZE);
}

static void first_offset(const struct message *m, uint8_t offset[SIZE])
{
    uint8_t stretch[SIZE + 8] = {(uint8_t)(8 * m->tag_len % 128 << 1)};
    stretch[SIZE - 1 - m->nonce_len] |= 1;
    memcpy(stretch + SIZE - m->nonce_len, m->nonce, m->nonce_len);
    const size_t bottom = stretch[SIZE - 1] % 64;
    stretch[SIZE - 1] &= 0xc0;
    encipher(m, stretch);
    xor_bytes(stretch + SIZE, stretch, stretch + 1, 8);
    for (size_t i = 0; i < SIZE; i++) {
        const uint8_t *pair = stretch + i + bottom / 8;
        offset[i] = (uint8_t)((pair[0] << 8 | pair[1]) >> (8 - bottom % 8));
    }
}

/* RFC 7253, sections 4.1 and 4.2. */
static void reference_encrypt(struct message *m)
{
    uint8_t l_star[SIZE] = {0}, offset[SIZE] = {0}, hash[SIZE] = {0}, checksum[SIZE] = {0};
    encipher(m, l_star);
    for (size_t at = 0; at < m->aad_len; at += SIZE) {
        const size_t len = min_size(m->aad_len - at, SIZE);
        uint8_t x[SIZE + 1] = {0};
        memcpy(x, m->aad + at, len);
        x[len] = 0x80;
        add_l(offset, l_star, len < SIZE ? 0 : 2 + (size_t)__builtin_ctzll(at / SIZE + 1));
        add(x, offset, SIZE);
        encipher(m, x);
        add(hash, x, SIZE);
    }
    first_offset(m, offset);
    for (size_t at = 0; at < m->len; at += SIZE) {
        const size_t len = min_size(m->len - at, SIZE);
        uint8_t x[SIZE];
        add(checksum, m->plaintext + at, len);
        add_l(offset, l_star, len < SIZE ? 0 : 2 + (size_t)__builtin_ctzll(at / SIZE + 1));
        memcpy(x, offset, SIZE);
        if (len == SIZE)
            add(x, m->plaintext + at, SIZE);
        else
            checksum[len] ^= 0x80;
        encipher(m, x);
        xor_bytes(m->ciphertext + at, x, len == SIZE ? offset : m->plaintext + at, len);
    }
    add_l(offset, l_star, 1);
    add(checksum, offset, SIZE);
    encipher(m, checksum);
    xor_bytes(m->tag, checksum, hash, SIZE);
}

/* It ends at a guard page. */
static struct ocb *ocb_in(struct guarded *memory, void **state)
{
    const struct block_ops *ops = ops_under_test(state);
    *memory = guarded_new(ocb_size(ops));
    struct ocb *ocb = (struct ocb *)(memory->end - ocb_size(ops));
    ocb_init(ocb, ops);
    return ocb;
}

/* Appends the ciphertext and the tag to `out`, and returns their length. */
static size_t seal(struct ocb *ocb, uint32_t number, size_t tag_len, const uint8_t *aad,
                   size_t aad_len, size_t len, uint8_t *out)
{
    static const uint8_t zeros[128];
    uint8_t nonce[12] = {0};
    store_be32(nonce + 8, number);
    ocb_start(ocb, nonce, sizeof nonce, tag_len, true);
    ocb_add_aad(ocb, aad ? aad : zeros, aad_len);
    ocb_update(ocb, zeros, out, len);
    ocb_end_data(ocb, out + len - len % SIZE);
    ocb_finish(ocb);
    memcpy(out + len, ocb->message.tag, tag_len);
    return len + tag_len;
}

/* The end of RFC 7253's appendix A: 385 messages for each length of key and of tag. */
static void gives_the_published_answers(void **state)
{
    static const char *const answers[] = {
        "67e944d23256c5e0b6c61fa22fdf1ea2",
        "f673f2c3e7174aae7bae986ca9f29e17",
        "d90eb8e9c977c88b79dd793d7ffa161c",
        "77a3d8e73589158d25d01209",
        "05d56ead2752c86be6932c5e",
        "5458359ac23b0cba9e6330dd",
        "192c9b7bd90ba06a",
        "0066bc6e0ef34e24",
        "7d4ea5d445501cbe",
    };
    static uint8_t all[22400];
    struct guarded memory;
    struct ocb *ocb = ocb_in(&memory, state);
    for (size_t k = 0; k < COUNT_OF(answers); k++) {
        uint8_t key[32] = {0}, expected[SIZE], tag[SIZE];
        const size_t key_len = 16 + 8 * (k % 3), tag_len = from_hex(expected, SIZE, answers[k]);
        key[key_len - 1] = (uint8_t)(8 * tag_len);
        ocb_set_key(ocb, key, key_len, true);
        size_t len = 0;
        for (uint32_t i = 0; i < 128; i++) {
            len += seal(ocb, 3 * i + 1, tag_len, NULL, i, i, all + len);
            len += seal(ocb, 3 * i + 2, tag_len, NULL, 0, i, all + len);
            len += seal(ocb, 3 * i + 3, tag_len, NULL, i, 0, all + len);
        }
        seal(ocb, 385, tag_len, all, len, 0, tag);
        assert_memory_equal(tag, expected, tag_len);
    }
    guarded_free(memory);
}

static size_t random_piece(size_t left)
{
    const size_t most[] = {SIZE, 40 * SIZE, LONGEST, LONGEST};
    const size_t len = random_below(most[random_below(COUNT_OF(most))] + 1);
    return min_size(left, random_below(2) ? len : len - len % SIZE);
}

/* Each piece is apart from its output, in its place, or a little after it. */
static void stream(struct ocb *ocb, const struct message *m, bool encrypting, bool in_pieces)
{
    struct guarded a = guarded_new(LONGEST + 4 * SIZE), b = guarded_new(LONGEST);
    const uint8_t *input = encrypting ? m->plaintext : m->ciphertext;
    const uint8_t *expected = encrypting ? m->ciphertext : m->plaintext;
    ocb_start(ocb, m->nonce, m->nonce_len, m->tag_len, encrypting);
    size_t hashed = 0, taken = 0, given = 0;
    while (hashed < m->aad_len || taken < m->len) {
        size_t len = in_pieces ? random_piece(m->aad_len - hashed) : m->aad_len;
        ocb_add_aad(ocb, memcpy(a.end - len, m->aad + hashed, len), len);
        hashed += len;

        len = in_pieces ? random_piece(m->len - taken) : m->len;
        const size_t yield = (ocb->message.data.held_len + len) / OCB_BLOCK_BYTES * OCB_BLOCK_BYTES,
                     place = random_below(3);
        uint8_t *in =
            place == 0 ? a.end - len : a.start + (place == 1 ? 0 : random_below(2 * SIZE));
        uint8_t *out = place == 0 ? b.end - yield : a.start;
        ocb_update(ocb, memcpy(in, input + taken, len), out, len);
        assert_memory_equal(out, expected + given, yield);
        taken += len, given += yield;
    }
    assert_int_equal(m->len - given, m->len % SIZE);
    ocb_end_data(ocb, b.end - m->len % SIZE);
    assert_memory_equal(b.end - m->len % SIZE, expected + given, m->len % SIZE);
    guarded_free(a);
    guarded_free(b);
}

static void equals_the_reference_in_any_pieces(void **state)
{
    static struct message m;
    struct guarded memory;
    struct ocb *ocb = ocb_in(&memory, state);
    for (size_t i = 0; i < 100; i++) {
        random_bytes(&m, sizeof m);
        m.key_len = 16 + 8 * random_below(3);
        m.nonce_len = 1 + i % OCB_MAX_NONCE_BYTES;
        m.tag_len = 1 + i % OCB_MAX_TAG_BYTES;
        m.aad_len = i % 2 ? random_piece(LONGEST) : i * SIZE / 2;
        m.len = i < 70 ? i * SIZE + random_below(2) * random_below(SIZE) : random_below(LONGEST);
        reference_encrypt(&m);

        ocb_set_key(ocb, m.key, m.key_len, random_below(2));
        for (size_t in_pieces = 0; in_pieces <= 1; in_pieces++) {
            stream(ocb, &m, true, in_pieces);
            ocb_finish(ocb);
            assert_memory_equal(ocb->message.tag, m.tag, m.tag_len);
            stream(ocb, &m, false, in_pieces);
            assert_true(ocb_verify(ocb, m.tag, m.tag_len));
        }
        m.tag[random_below(m.tag_len)] ^= (uint8_t)(1 << random_below(8));
        stream(ocb, &m, false, false);
        assert_false(ocb_verify(ocb, m.tag, m.tag_len));
    }
    guarded_free(memory);
}

static void a_new_key_leaves_nothing_of_the_old(void **state)
{
    for (size_t ways = 0; ways < 4; ways++) {
        struct guarded memory[2];
        struct ocb *twins[2];
        for (size_t i = 0; i < 2; i++) {
            uint8_t data[LONGEST];
            random_bytes(data, sizeof data);
            twins[i] = ocb_in(&memory[i], state);
            ocb_set_key(twins[i], data, 32, ways & 1);
            ocb_start(twins[i], data, 12, SIZE, ways & 1);
            ocb_add_aad(twins[i], data, sizeof data - 1);
            ocb_update(twins[i], data, data, sizeof data - 1);
            known_input(data, 16);
            ocb_set_key(twins[i], data, 16, ways & 2);
        }
        assert_memory_equal(twins[0], twins[1], ocb_size(twins[0]->ops));
        guarded_free(memory[0]);
        guarded_free(memory[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_answers),
        cmocka_unit_test(equals_the_reference_in_any_pieces),
        cmocka_unit_test(a_new_key_leaves_nothing_of_the_old),
    };
    return run_on_each_kernel(&aes_family, tests, COUNT_OF(tests)) != 0;
}
