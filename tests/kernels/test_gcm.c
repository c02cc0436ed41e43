/* Streaming GCM against SP 800-38D: each fused kernel, then each AES and each GHASH kernel. */
#include "support/support.h"

#include <stdlib.h>

#include "block/aes/aes.h"
#include "modes/gcm.h"
#include "reference/aes.h"
#include "reference/ghash.h"

/* Encryption enters the widest fused loop with its third batch. */
enum { LONGEST = 3 * 512 + GCM_BLOCK_BYTES, LONG_MESSAGE = 40000 };

static const struct kernel_family *family_under_test;

struct message {
    uint8_t key[32], iv[128], aad[LONGEST], plain[LONG_MESSAGE];
    size_t key_len, iv_len, aad_len, len;
    uint8_t h[16], j0[16], cipher[LONG_MESSAGE], tag[16]; /* Worked out by the reference. */
};

static void hash_padded(const uint8_t *h, uint8_t *hash, const uint8_t *data, size_t len)
{
    for (size_t at = 0; at < len; at += 16) {
        uint8_t padded[16] = {0};
        memcpy(padded, data + at, min_size(16, len - at));
        reference_ghash(h, hash, padded, 1);
    }
}

static void hash_lengths(const uint8_t *h, uint8_t *hash, uint64_t first, uint64_t second)
{
    uint8_t lengths[16];
    store_be64(lengths, 8 * first);
    store_be64(lengths + 8, 8 * second);
    reference_ghash(h, hash, lengths, 1);
}

static void reference_j0(struct message *m)
{
    reference_aes_encrypt(m->key, m->key_len, (uint8_t[16]){0}, m->h);
    memset(m->j0, 0, 16);
    if (m->iv_len == 12) {
        memcpy(m->j0, m->iv, 12);
        m->j0[15] = 1;
    } else {
        hash_padded(m->h, m->j0, m->iv, m->iv_len);
        hash_lengths(m->h, m->j0, 0, m->iv_len);
    }
}

/* Takes the hash of the AAD and the ciphertext. */
static void reference_tag(struct message *m, const uint8_t *hash_so_far)
{
    uint8_t hash[16];
    memcpy(hash, hash_so_far, 16);
    hash_lengths(m->h, hash, m->aad_len, m->len);
    reference_aes_encrypt(m->key, m->key_len, m->j0, m->tag);
    for (size_t i = 0; i < 16; i++)
        m->tag[i] ^= hash[i];
}

static void reference_seal(struct message *m)
{
    uint8_t counter[16], keystream[16], hash[16] = {0};
    memcpy(counter, m->j0, 16);
    for (size_t i = 0; i < m->len; i++) {
        if (i % 16 == 0) {
            store_be32(counter + 12, load_be32(counter + 12) + 1);
            reference_aes_encrypt(m->key, m->key_len, counter, keystream);
        }
        m->cipher[i] = m->plain[i] ^ keystream[i % 16];
    }
    hash_padded(m->h, hash, m->aad, m->aad_len);
    hash_padded(m->h, hash, m->cipher, m->len);
    reference_tag(m, hash);
}

static struct message *random_message(size_t iv_len, size_t aad_len, size_t len)
{
    static struct message m;
    m.key_len = 16 + 8 * random_below(3), m.iv_len = iv_len, m.aad_len = aad_len, m.len = len;
    random_bytes(m.key, m.key_len);
    random_bytes(m.iv, iv_len);
    random_bytes(m.aad, aad_len);
    random_bytes(m.plain, len);
    reference_j0(&m);
    reference_seal(&m);
    return &m;
}

/* A kernel that does half of GCM is paired with the best for the other half. */
static struct gcm_kernels kernels_under_test(void **state)
{
    static struct scratch scratch;
    struct gcm_kernels kernels = {
        .fused = family_under_test == &gcm_family ? ops_under_test(state) : NULL,
        .cipher = kernel_pick(&aes_family, cpu_usable(NULL), &scratch).kernel->ops,
        .ghash = kernel_pick(&ghash_family, cpu_usable(NULL), &scratch).kernel->ops,
    };
    if (family_under_test == &aes_family)
        kernels.cipher = ops_under_test(state);
    if (family_under_test == &ghash_family)
        kernels.ghash = ops_under_test(state);
    return kernels;
}

/* Filled with noise, since nothing may rely on zeroed memory. */
static struct gcm *new_gcm(struct gcm_kernels kernels)
{
    struct gcm *gcm = aligned_alloc(CACHE_LINE, round_up(gcm_size(&kernels), CACHE_LINE));
    random_bytes(gcm, gcm_size(&kernels));
    gcm_init(gcm, &kernels);
    return gcm;
}

/* One message under the key already set, in random pieces, or whole if longest_piece is 0. */
static void expect_message(struct gcm *gcm, const struct message *m, bool encrypting, uint8_t *in,
                           uint8_t *out, size_t longest_piece)
{
    memcpy(in, encrypting ? m->plain : m->cipher, m->len);
    for (size_t at = 0, piece; at < m->aad_len; at += piece) {
        piece = min_size(m->aad_len - at, longest_piece ? random_below(longest_piece) : SIZE_MAX);
        assert_int_equal(gcm_add_aad(gcm, m->aad + at, piece), GCM_OK);
    }
    for (size_t at = 0, piece; at < m->len; at += piece) {
        piece = min_size(m->len - at, longest_piece ? random_below(longest_piece) : SIZE_MAX);
        assert_int_equal((encrypting ? gcm_encrypt : gcm_decrypt)(gcm, in + at, out + at, piece),
                         GCM_OK);
    }
    gcm_finish(gcm);
    assert_memory_equal(out, encrypting ? m->cipher : m->plain, m->len);
    assert_memory_equal(gcm_tag(gcm), m->tag, 16);
}

static void expect_both_ways(struct gcm *gcm, const struct message *m, size_t longest_piece)
{
    static uint8_t text[LONG_MESSAGE];
    gcm_set_key(gcm, m->key, m->key_len);
    for (int encrypting = 0; encrypting <= 1; encrypting++) {
        gcm_start(gcm, m->iv, m->iv_len);
        expect_message(gcm, m, encrypting, text, text, longest_piece);
    }
}

/* Test case 2 of McGrew and Viega's specification, which holds the reference to account too. */
static void published_answer(void **state)
{
    static struct message m = {.key_len = 16, .iv_len = 12, .len = 16};
    uint8_t expected[32];
    from_hex(expected, sizeof expected,
             "0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf");
    reference_j0(&m);
    reference_seal(&m);
    assert_memory_equal(m.cipher, expected, 16);
    assert_memory_equal(m.tag, expected + 16, 16);
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    expect_both_ways(gcm, &m, 0);
    free(gcm);
}

static void every_length_and_placement(void **state)
{
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    struct guarded first = guarded_new(2 * LONGEST), second = guarded_new(LONGEST);
    struct message *m = random_message(12, 13, LONGEST);
    uint8_t whole_blocks[16] = {0}, hash[16];
    hash_padded(m->h, whole_blocks, m->aad, m->aad_len);
    for (m->len = 0; m->len <= LONGEST; m->len++) {
        if (m->len > 0 && m->len % 16 == 0)
            hash_padded(m->h, whole_blocks, m->cipher + m->len - 16, 16);
        memcpy(hash, whole_blocks, 16);
        hash_padded(m->h, hash, m->cipher + m->len / 16 * 16, m->len % 16);
        reference_tag(m, hash);

        /* Under a fresh key each time, so that every length also builds its own powers of H. */
        gcm_set_key(gcm, m->aad, 16);
        gcm_set_key(gcm, m->key, m->key_len);
        uint8_t *in = first.end - m->len;
        uint8_t *outs[] = {second.start, second.end - m->len, in, in - 1 - random_below(80)};
        for (size_t i = 0; i < 2 * COUNT_OF(outs); i++) {
            gcm_start(gcm, m->iv, m->iv_len);
            expect_message(gcm, m, i % 2, in, outs[i / 2], 0);
        }
    }
    guarded_free(first);
    guarded_free(second);
    free(gcm);
}

static void any_iv_and_aad_in_any_pieces(void **state)
{
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    for (size_t iv_len = 1; iv_len <= 128; iv_len++) {
        size_t aad_len = iv_len % 4 ? iv_len - 1 : random_below(LONGEST);
        const struct message *m =
            random_message(iv_len, aad_len, random_below(iv_len % 8 ? 100 : LONGEST));
        expect_both_ways(gcm, m, 0);
        expect_both_ways(gcm, m, 2 + random_below(40));
        expect_both_ways(gcm, m, 2 + random_below(LONGEST));
    }
    for (size_t aad_len = 0; aad_len <= 40; aad_len++) {
        expect_both_ways(gcm, random_message(12, aad_len, random_below(LONGEST)),
                         2 + random_below(LONGEST));
    }
    const struct message *m = random_message(12, 0, LONG_MESSAGE - 3);
    expect_both_ways(gcm, m, 0);
    expect_both_ways(gcm, m, LONG_MESSAGE);
    free(gcm);
}

/* Long calls may cache their first rounds, depending on where in a lap of 256 blocks they start. */
static void long_calls_from_any_place(void **state)
{
    static const size_t starts[] = {0, 5, 16, 512, 4080, 4090, 4096, 8192};
    static const size_t lengths[] = {4095, 4096, 4097, 4607, 4608, 8191, 8192, 8704, 12288 + 300};
    static uint8_t text[LONG_MESSAGE];
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    for (size_t iv_len = 12; iv_len <= 13; iv_len++) {
        const struct message *m = random_message(iv_len, 13, 21000);
        gcm_set_key(gcm, m->key, m->key_len);
        for (size_t i = 0; i < 2 * COUNT_OF(starts) * COUNT_OF(lengths); i++) {
            const bool encrypting = i % 2;
            const size_t start = starts[i / 2 % COUNT_OF(starts)];
            const size_t ends[] = {start, start + lengths[i / 2 / COUNT_OF(starts)], m->len};
            uint8_t *in = text + random_below(2) * random_below(600);
            memcpy(in, encrypting ? m->plain : m->cipher, m->len);
            gcm_start(gcm, m->iv, m->iv_len);
            gcm_add_aad(gcm, m->aad, m->aad_len);
            for (size_t call = 0, at = 0; call < COUNT_OF(ends); at = ends[call++])
                gcm_crypt(gcm, in + at, text + at, ends[call] - at, encrypting);
            assert_true(gcm_verify(gcm, m->tag, 16));
            assert_memory_equal(text, encrypting ? m->cipher : m->plain, m->len);
        }
    }
    free(gcm);
}

/* Gigabytes would be slow, so the length so far is planted. Only fused kernels count from it. */
static void long_calls_carry_into_every_byte_of_the_count(void **state)
{
    static const uint32_t carries[] = {1 << 16, 1 << 24, 1u << 31, 0xffffff00};
    static uint8_t text[2 * 4096 + 512];
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    struct message *m = random_message(12, 0, sizeof text);
    gcm_set_key(gcm, m->key, m->key_len);
    for (size_t i = 0; i < COUNT_OF(carries); i++) {
        const uint32_t blocks_before = carries[i] - 512;
        store_be32(m->j0 + 12, 1 + blocks_before);
        reference_seal(m);
        gcm_start(gcm, m->iv, m->iv_len);
        gcm->message.data_len = UINT64_C(16) * blocks_before;
        assert_int_equal(gcm_encrypt(gcm, m->plain, text, sizeof text), GCM_OK);
        assert_memory_equal(text, m->cipher, sizeof text);
    }
    free(gcm);
}

/* An IV that hashes to a chosen J0 is hard to find, so J0 is planted. */
static void the_counter_wraps_at_32_bits(void **state)
{
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    struct message *m = random_message(16, 0, LONGEST);
    uint8_t text[LONGEST];
    gcm_set_key(gcm, m->key, m->key_len);
    for (uint32_t before_wrap = 0; before_wrap <= 66; before_wrap++) {
        store_be32(m->j0 + 12, UINT32_MAX - before_wrap);
        reference_seal(m);
        for (int run = 0; run < 4; run++) {
            gcm_start(gcm, m->iv, m->iv_len);
            memcpy(gcm->message.j0, m->j0, 16);
            expect_message(gcm, m, run % 2, text, text, run < 2 ? 0 : 300);
        }
    }
    free(gcm);
}

static void a_refused_call_changes_nothing(void **state)
{
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    const struct message *m = random_message(12, 5, 37);
    uint8_t text[37];
    gcm_set_key(gcm, m->key, m->key_len);
    gcm_start(gcm, m->iv, m->iv_len);
    assert_int_equal(gcm_encrypt(gcm, NULL, NULL, 0), GCM_OK);
    assert_int_equal(gcm_add_aad(gcm, m->aad, 5), GCM_OK);
    assert_int_equal(gcm_encrypt(gcm, m->plain, text, 20), GCM_OK);
    assert_int_equal(gcm_add_aad(gcm, m->aad, 1), GCM_AAD_AFTER_DATA);
    if (SIZE_MAX > UINT32_MAX) {
        size_t one_too_many = (size_t)((UINT64_C(1) << 36) - 32 - 20 + 1);
        assert_int_equal(gcm_encrypt(gcm, m->plain, text, one_too_many), GCM_TOO_LONG);
    }
    assert_int_equal(gcm_encrypt(gcm, m->plain + 20, text + 20, 17), GCM_OK);
    gcm_finish(gcm);
    assert_memory_equal(text, m->cipher, m->len);
    assert_memory_equal(gcm_tag(gcm), m->tag, 16);
    free(gcm);
}

static void the_wiped_tag_does_not_verify(void **state)
{
    struct gcm *gcm = new_gcm(kernels_under_test(state));
    const struct message *m = random_message(12, 13, 16);
    uint8_t text[16];
    gcm_set_key(gcm, m->key, m->key_len);
    gcm_start(gcm, m->iv, m->iv_len);
    gcm_decrypt(gcm, m->cipher, text, sizeof text);
    for (int attempt = 0; attempt < 2; attempt++)
        assert_false(gcm_verify(gcm, (uint8_t[16]){0}, 16));
    free(gcm);
}

static void passes_its_self_test(void **state)
{
    assert_true(
        family_under_test->gives_known_answers(ops_under_test(state), &(struct scratch){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_its_self_test),
        cmocka_unit_test(published_answer),
        cmocka_unit_test(every_length_and_placement),
        cmocka_unit_test(any_iv_and_aad_in_any_pieces),
        cmocka_unit_test(long_calls_from_any_place),
        cmocka_unit_test(the_counter_wraps_at_32_bits),
        cmocka_unit_test(the_wiped_tag_does_not_verify),
        cmocka_unit_test(a_refused_call_changes_nothing),
    };
    const struct kernel_family *families[] = {&gcm_family, &aes_family, &ghash_family};
    const struct CMUnitTest fused_tests[] = {
        cmocka_unit_test(long_calls_carry_into_every_byte_of_the_count),
    };
    family_under_test = &gcm_family;
    int failures = run_on_each_kernel(&gcm_family, fused_tests, COUNT_OF(fused_tests));
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        family_under_test = families[i];
        failures += run_on_each_kernel(families[i], tests, COUNT_OF(tests));
    }
    return failures;
}
