/* Every short-hash kernel, for one input and for batches, against vectors and the reference. */
#include "reference/shorthash.h"
#include "shorthash/batch.h"
#include "support/support.h"

enum {
    DIGEST = SHORTHASH_DIGEST_BYTES,
    EVERY_COUNT_TO = 9 * SHORTHASH_BATCH + 1, /* Past two of the hybrids' chunks. */
    LONGEST = 300,
};

/*
 * The digests of the bytes 0, 1, 2 and so on. Areion's are from its designers' tests, Simpira's
 * from its reference code, and the hybrids' from a separate program that follows the definition.
 */
static const struct {
    const char *name, *digest;
} known[SHORTHASH_COUNT] = {
    [AREION256_DM] = {"areion256_dm",
                      "68855d102ae167676ece08d24eaebcccb366e44807ae13d0d506a88795b2bf9a"},
    [AREION512_DM] = {"areion512_dm",
                      "0fd4a3209d9892f05fbd2556b690b9bbc08e9ffbc2c773e5d451888ade4c23f1"},
    [SIMPIRA256_DM] = {"simpira256_dm",
                       "6035edb2f42cef2d48744a66454cdbe7cbc8cdd95256c58c96b8545be96f3590"},
    [AREION_SHA256] = {"areion_sha256",
                       "9659a58061a2b6e438f2ca73aefd3eb5aca63d40b2d7b8ff14c7f442862292b5"},
    [SIMPIRA_SHA256] = {"simpira_sha256",
                        "7cfdd0965cd13dc1d779ce7d07585f59e68159861270f623db5018be9bf93127"},
};
static const char known_md_of_nothing[] =
    "a95c7b924ef1d6487d3f44059b2703ec2c99319f31eae474131353e9f39408ff";

/* One face for both families and the reference. SHORTHASH_COUNT stands for Areion-MD. */
typedef void hash_function(const void *ops, enum shorthash hash, const uint8_t *in, size_t len,
                           uint8_t *digest);

static void by_reference(const void *ops, enum shorthash hash, const uint8_t *in, size_t len,
                         uint8_t *digest)
{
    (void)ops;
    if (hash == SHORTHASH_COUNT)
        reference_areion_md(in, len, digest);
    else
        reference_shorthash(hash, in, digest);
}

static void by_single(const void *ops, enum shorthash hash, const uint8_t *in, size_t len,
                      uint8_t *digest)
{
    if (hash == SHORTHASH_COUNT) {
        struct areion_md md;
        areion_md_init(&md, ops);
        assert_true(areion_md_update(&md, in, len));
        areion_md_final(&md, digest);
    } else {
        ((const struct shorthash_ops *)ops)->hash[hash](in, digest);
    }
}

static void by_batch(const void *ops, enum shorthash hash, const uint8_t *in, size_t len,
                     uint8_t *digest)
{
    if (hash == SHORTHASH_COUNT)
        areion_md_batch(ops, in, len, 1, digest);
    else
        shorthash_batch(ops, hash, in, 1, digest);
}

static void check_answer(hash_function *function, const void *ops, enum shorthash hash,
                         const uint8_t *in, size_t len, const char *hex)
{
    uint8_t digest[DIGEST], expected[DIGEST];
    assert_int_equal(from_hex(expected, sizeof expected, hex), DIGEST);
    function(ops, hash, in, len, digest);
    assert_memory_equal(digest, expected, DIGEST);
}

static void check_known_answers(hash_function *function, const void *ops)
{
    uint8_t in[SHORTHASH_MAX_INPUT];
    known_input(in, sizeof in);
    for (enum shorthash hash = 0; hash < SHORTHASH_COUNT; hash++)
        check_answer(function, ops, hash, in, shorthash_input_bytes(hash), known[hash].digest);
    check_answer(function, ops, SHORTHASH_COUNT, NULL, 0, known_md_of_nothing);
}

struct vector {
    char name[32], output[2 * 64 + 1];
    uint8_t in[512];
    size_t len;
};

/* A line is a name, an input or "-", and an output. */
static bool next_vector(FILE *file, struct vector *vector)
{
    char line[2048], in[2 * sizeof vector->in + 1];
    while (fgets(line, sizeof line, file)) {
        if (line[0] == '#')
            continue;
        assert_int_equal(sscanf(line, "%31s %1024s %128s", vector->name, in, vector->output), 3);
        vector->len = from_hex(vector->in, sizeof vector->in, in[0] == '-' ? "" : in);
        return true;
    }
    return false;
}

/* The kernels do not expose the bare permutations, so those vectors test only the reference. */
static void check_permutation(struct vector *vector)
{
    if (strcmp(vector->name, "areion256") == 0)
        reference_areion256(vector->in, 10);
    else if (strcmp(vector->name, "areion512") == 0)
        reference_areion512(vector->in);
    else if (strcmp(vector->name, "simpira256") == 0)
        reference_simpira256(vector->in, 15);
    else {
        assert_string_equal(vector->name, "simpira512"); /* No hash here uses it. */
        return;
    }
    uint8_t expected[64];
    assert_memory_equal(vector->in, expected, from_hex(expected, sizeof expected, vector->output));
}

static void check_outside_vectors(hash_function *function, const void *ops)
{
    const char *files[] = {"areion.txt", "areion_md_lengths.txt", "simpira.txt", "hybrids.txt"};
    size_t checked[SHORTHASH_COUNT + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FILE *file = open_vectors(files[i]);
        for (struct vector vector; next_vector(file, &vector);) {
            enum shorthash hash = 0;
            while (hash < SHORTHASH_COUNT && strcmp(vector.name, known[hash].name) != 0)
                hash++;
            if (hash == SHORTHASH_COUNT && strcmp(vector.name, "areion_md") != 0) {
                check_permutation(&vector);
                continue;
            }
            check_answer(function, ops, hash, vector.in, vector.len, vector.output);
            checked[hash]++;
        }
        fclose(file);
    }
    for (size_t i = 0; i < COUNT_OF(checked); i++)
        assert_true(checked[i] > 0);
}

static void reference_gives_known_answers(void **state)
{
    check_known_answers(by_reference, *state);
}

static void reference_passes_outside_vectors(void **state)
{
    check_outside_vectors(by_reference, *state);
}

static void gives_known_answers(void **state)
{
    assert_true(shorthash_family.gives_known_answers(ops_under_test(state), &(struct scratch){0}));
    check_known_answers(by_single, ops_under_test(state));
}

static void passes_outside_vectors(void **state)
{
    check_outside_vectors(by_single, ops_under_test(state));
}

static void hashes_with_any_overlap_between_guard_pages(void **state)
{
    const struct shorthash_ops *ops = ops_under_test(state);
    struct guarded memory = guarded_new(1);
    for (enum shorthash hash = 0; hash < SHORTHASH_COUNT; hash++) {
        size_t len = shorthash_input_bytes(hash);
        for (size_t shift = 0; shift <= len; shift++) {
            uint8_t *ins[] = {memory.start, memory.end - len, memory.start + shift};
            uint8_t *outs[] = {memory.start + shift, memory.end - DIGEST - shift, memory.start};
            for (size_t i = 0; i < COUNT_OF(ins); i++) {
                uint8_t expected[DIGEST];
                random_bytes(ins[i], len);
                reference_shorthash(hash, ins[i], expected);
                ops->hash[hash](ins[i], outs[i]);
                assert_memory_equal(outs[i], expected, DIGEST);
            }
        }
    }
    guarded_free(memory);
}

static void md_takes_every_length_whole_and_split(void **state)
{
    struct guarded memory = guarded_new(LONGEST);
    for (size_t len = 0; len <= LONGEST; len++) {
        uint8_t *message = len % 2 ? memory.start : memory.end - len;
        uint8_t expected[DIGEST], digest[DIGEST];
        random_bytes(message, len);
        reference_areion_md(message, len, expected);
        by_single(ops_under_test(state), SHORTHASH_COUNT, message, len, digest);
        assert_memory_equal(digest, expected, DIGEST);

        struct areion_md md[2];
        size_t calls = 0;
        areion_md_init(&md[0], ops_under_test(state));
        for (size_t at = 0, piece; at < len; at += piece, calls++) {
            piece = min_size(len - at, random_below(random_below(2) ? 20 : 100));
            assert_true(areion_md_update(&md[calls % 2], message + at, piece));
            md[(calls + 1) % 2] = md[calls % 2];
            memset(&md[calls % 2], 0xa5, sizeof md[0]);
        }
        areion_md_final(&md[calls % 2], digest);
        assert_memory_equal(digest, expected, DIGEST);
    }
    guarded_free(memory);
}

/* Half a gibibyte would take too long, so the count starts near its limit. */
static void md_stops_at_its_length_limit(void **state)
{
    uint8_t last[2 * AREION_MD_BLOCK_BYTES] = {0}, in[64], digest[DIGEST];
    struct areion_md md, before;
    areion_md_init(&md, ops_under_test(state));
    memcpy(in + 32, md.chain, DIGEST);
    assert_false(areion_md_update(&md, last, SIZE_MAX));
    assert_false(areion_md_update(&md, last, (size_t)1 << 29));

    md.total_bytes = ((size_t)1 << 29) - 32;
    random_bytes(last, 31);
    assert_true(areion_md_update(&md, last, 31));
    memcpy(&before, &md, sizeof md);
    assert_false(areion_md_update(&md, last, 1));
    assert_true(areion_md_update(&md, last, 0));
    assert_memory_equal(&md, &before, sizeof md);
    areion_md_final(&md, digest);

    last[31] = 0x80;
    from_hex(last + 60, 4, "fffffff8");
    for (size_t at = 0; at < sizeof last; at += 32)
        reference_shorthash(AREION512_DM, memcpy(in, last + at, 32), in + 32);
    assert_memory_equal(digest, in + 32, DIGEST);
}

static void batch_gives_known_answers(void **state)
{
    assert_true(
        shorthash_batch_family.gives_known_answers(ops_under_test(state), &(struct scratch){0}));
    check_known_answers(by_batch, ops_under_test(state));
}

static void batch_passes_outside_vectors(void **state)
{
    check_outside_vectors(by_batch, ops_under_test(state));
}

/* Apart, in place and shifted down, with both ends of each buffer at guard pages in turn. */
static void batch_takes_every_count(void **state)
{
    static uint8_t inputs[EVERY_COUNT_TO * SHORTHASH_MAX_INPUT], expected[EVERY_COUNT_TO][DIGEST];
    struct guarded from = guarded_new(sizeof inputs + CACHE_LINE),
                   to = guarded_new(sizeof expected);
    for (enum shorthash hash = 0; hash < SHORTHASH_COUNT; hash++) {
        size_t len = shorthash_input_bytes(hash);
        random_bytes(inputs, sizeof inputs);
        for (size_t i = 0; i < EVERY_COUNT_TO; i++)
            reference_shorthash(hash, inputs + i * len, expected[i]);

        for (size_t count = 0; count <= EVERY_COUNT_TO; count++) {
            uint8_t *ins[] = {from.end - count * len, from.start, from.start + 1 + count % 63};
            uint8_t *outs[] = {to.end - count * DIGEST, from.start, from.start};
            for (size_t i = 0; i < COUNT_OF(ins); i++) {
                memcpy(ins[i], inputs, count * len);
                shorthash_batch(ops_under_test(state), hash, ins[i], count, outs[i]);
                if (memcmp(outs[i], expected, count * DIGEST) != 0)
                    fail_msg("%s is wrong for %zu inputs, in layout %zu", known[hash].name, count,
                             i);
            }
        }
    }
    guarded_free(from);
    guarded_free(to);
}

static void md_batch_takes_every_length_and_count(void **state)
{
    enum { MOST = 2 * SHORTHASH_BATCH + 2, LENGTHS = 100 };
    const void *single =
        kernel_pick(&shorthash_family, cpu_detect(), &(struct scratch){0}).kernel->ops;
    struct guarded from = guarded_new(MOST * LENGTHS), to = guarded_new(MOST * DIGEST);
    for (size_t round = 0; round < 3 * LENGTHS; round++) {
        size_t len = round % LENGTHS, count = round % (MOST + 1);
        uint8_t *in = from.end - count * len, *out = to.end - count * DIGEST,
                expected[MOST][DIGEST];
        random_bytes(in, count * len);
        for (size_t i = 0; i < count; i++)
            by_single(single, SHORTHASH_COUNT, in + i * len, len, expected[i]);
        areion_md_batch(ops_under_test(state), in, len, count, out);
        assert_memory_equal(out, expected, count * DIGEST);
        if (len >= DIGEST) {
            areion_md_batch(ops_under_test(state), in, len, count, in);
            assert_memory_equal(in, expected, count * DIGEST);
        }
    }
    guarded_free(from);
    guarded_free(to);
}

int main(void)
{
    const struct CMUnitTest of_reference[] = {
        cmocka_unit_test(reference_gives_known_answers),
        cmocka_unit_test(reference_passes_outside_vectors),
    };
    const struct CMUnitTest of_single[] = {
        cmocka_unit_test(gives_known_answers),
        cmocka_unit_test(passes_outside_vectors),
        cmocka_unit_test(hashes_with_any_overlap_between_guard_pages),
        cmocka_unit_test(md_takes_every_length_whole_and_split),
        cmocka_unit_test(md_stops_at_its_length_limit),
    };
    const struct CMUnitTest of_batch[] = {
        cmocka_unit_test(batch_gives_known_answers),
        cmocka_unit_test(batch_passes_outside_vectors),
        cmocka_unit_test(batch_takes_every_count),
        cmocka_unit_test(md_batch_takes_every_length_and_count),
    };
    int failures = cmocka_run_group_tests(of_reference, NULL, NULL);
    failures += run_on_each_kernel(&shorthash_family, of_single, COUNT_OF(of_single));
    failures += run_on_each_kernel(&shorthash_batch_family, of_batch, COUNT_OF(of_batch));
    return failures != 0;
}
