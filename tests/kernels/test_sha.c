#include "reference/sha.h"
#include "sha/sha.h"
#include "support/support.h"

enum { LONGEST = 6 * SHA_BLOCK_BYTES };

/* The empty message, and the three examples in the appendices of FIPS 180-2. */
static const struct {
    const char *text;
    size_t repeats;
} examples[] = {
    {"", 1},
    {"abc", 1},
    {"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 1},
    {"aaaaaaaaaa", 100000},
};

static const struct hash {
    const struct kernel_family *family;
    void (*init)(struct sha *, const struct sha_ops *);
    size_t digest_len;
    const char *answers[COUNT_OF(examples)];
} hashes[] =
    {
        {&sha1_family,
         sha1_init,
         SHA1_BYTES,
         {"da39a3ee5e6b4b0d3255bfef95601890afd80709", "a9993e364706816aba3e25717850c26c9cd0d89d",
          "84983e441c3bd26ebaae4aa1f95129e5e54670f1", "34aa973cd4c4daa4f61eeb2bdbad27316534016f"}},
        {&sha256_family,
         sha224_init,
         SHA224_BYTES,
         {"d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f",
          "23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7",
          "75388b16512776cc5dba5da1fd890150b0c6455cb4f58b1952522525",
          "20794655980c91d8bbb4c1ea97618a4bf03f42581948b2ee4ee7ad67"}},
        {&sha256_family,
         sha256_init,
         SHA256_BYTES,
         {"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
          "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
          "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1",
          "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"}},
},
  *hash;

static struct sha started(void **state)
{
    struct sha sha;
    random_bytes(&sha, sizeof sha);
    hash->init(&sha, ops_under_test(state));
    return sha;
}

static void assert_digest_of(struct sha *sha, uint64_t skipped, const uint8_t *message, size_t len)
{
    uint8_t digest[SHA256_BYTES], expected[SHA256_BYTES];
    sha_final(sha, digest);
    reference_sha_skipping(hash->digest_len, skipped, message, len, expected);
    assert_memory_equal(digest, expected, hash->digest_len);
}

static void gives_the_published_answers(void **state)
{
    assert_true(hash->family->gives_known_answers(ops_under_test(state), &(struct scratch){0}));
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        uint8_t digest[SHA256_BYTES], expected[SHA256_BYTES];
        struct sha sha = started(state);
        for (size_t r = 0; r < examples[i].repeats; r++)
            sha_update(&sha, (const uint8_t *)examples[i].text, strlen(examples[i].text));
        sha_final(&sha, digest);
        assert_int_equal(from_hex(expected, sizeof expected, hash->answers[i]), sha.digest_len);
        assert_memory_equal(digest, expected, sha.digest_len);
    }
}

/* A message that ends at the guard page starts at every alignment in turn. */
static void hashes_every_length_within_its_bounds(void **state)
{
    struct guarded in = guarded_new(LONGEST), out = guarded_new(SHA256_BYTES);
    random_bytes(in.start, (size_t)(in.end - in.start));
    for (size_t len = 0; len <= LONGEST; len++) {
        for (int at_end = 0; at_end < 2; at_end++) {
            const uint8_t *message = at_end ? in.end - len : in.start;
            uint8_t *digest = at_end ? out.end - hash->digest_len : out.start;
            uint8_t expected[SHA256_BYTES];
            struct sha sha = started(state);
            sha_update(&sha, message, len);
            sha_final(&sha, digest);
            reference_sha(hash->digest_len, message, len, expected);
            assert_memory_equal(digest, expected, hash->digest_len);
        }
    }
    guarded_free(in);
    guarded_free(out);
}

static void appends_any_length_at_any_offset(void **state)
{
    struct guarded in = guarded_new(LONGEST);
    random_bytes(in.end - LONGEST, LONGEST);
    for (size_t first = 0; first < SHA_BLOCK_BYTES; first++) {
        for (size_t second = 0; second <= 2 * SHA_BLOCK_BYTES; second++) {
            const uint8_t *message = in.end - first - second;
            struct sha sha = started(state);
            sha_update(&sha, message, first);
            sha_update(&sha, NULL, 0);
            sha_update(&sha, message + first, second);
            assert_digest_of(&sha, 0, message, first + second);
        }
    }
    guarded_free(in);
}

static void resumes_from_saved_members_at_random_splits(void **state)
{
    uint8_t message[4096];
    for (int trial = 0; trial < 200; trial++) {
        size_t len = random_below(sizeof message);
        random_bytes(message, len);
        struct sha sha = started(state);
        for (size_t at = 0, step; at < len; at += step) {
            step = min_size(len - at, random_below((size_t)2 << random_below(11)));
            sha_update(&sha, message + at, step);

            struct sha restored = started(state);
            struct sha_input *from = sha_input_of(&sha), *to = sha_input_of(&restored);
            random_bytes(to->buffer, sizeof to->buffer);
            memcpy(restored.h, sha.h, sizeof sha.h);
            memcpy(to->buffer, from->buffer, from->buffered);
            sha_set_bytes_in(to, sha_bytes_in(from));
            sha = restored;
        }
        assert_digest_of(&sha, 0, message, len);
    }
}

/* The count crosses 2^32 bits, 2^32 bytes, and on up to the standard's limit. */
static void counts_past_32_bits(void **state)
{
    uint8_t message[2 * SHA_BLOCK_BYTES - 1];
    random_bytes(message, sizeof message);
    for (unsigned power = 28; power <= 60; power++) {
        uint64_t skipped = (UINT64_C(1) << power) - SHA_BLOCK_BYTES;
        size_t len = SHA_BLOCK_BYTES + random_below(SHA_BLOCK_BYTES);
        struct sha sha = started(state);
        sha_set_bytes_in(sha_input_of(&sha), skipped);
        sha_update(&sha, message, len);
        assert_digest_of(&sha, skipped, message, len);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_answers),
        cmocka_unit_test(hashes_every_length_within_its_bounds),
        cmocka_unit_test(appends_any_length_at_any_offset),
        cmocka_unit_test(resumes_from_saved_members_at_random_splits),
        cmocka_unit_test(counts_past_32_bits),
    };
    int failures = 0;
    for (hash = hashes; hash < hashes + COUNT_OF(hashes); hash++)
        failures += run_on_each_kernel(hash->family, tests, COUNT_OF(tests));
    return failures != 0;
}
