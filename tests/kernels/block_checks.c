#include "kernels/block_checks.h"

#include "block/parallel.h"

enum {
    LONG_BLOCKS = 2400, /* Nine times round a counter's low byte. */
    LONG_BYTES = LONG_BLOCKS * MAX_BLOCK_BYTES,
    CHAINED_UNITS = 19, /* Chained work is the same loop at any length. */
};

static const struct block_cipher_checks *subject;

/* One operation under one key. The kernel's state ends at a guard page. */
struct cipher {
    const struct block_ops *ops;
    enum operation operation;
    uint8_t key[32];
    size_t key_len;
    struct guarded memory;
    uint8_t *state;
};

static void set_key(struct cipher *c)
{
    bool inverse = c->operation == ECB_DECRYPT || c->operation == CBC_DECRYPT;
    c->ops->set_key(c->state, c->key, c->key_len, inverse ? INVERSE : FORWARD);
}

static bool is_chained(const struct cipher *c)
{
    return c->operation >= CBC_ENCRYPT;
}

/* The bytes that `count` units touch. */
static size_t bytes_in(const struct cipher *c, size_t count)
{
    return c->operation == CFB1_ENCRYPT   ? (count + 7) / 8
           : c->operation == CFB8_ENCRYPT ? count
                                          : count * c->ops->block_bytes;
}

/* Three batches, or two groups of the smallest, and a block. */
static size_t short_count(const struct cipher *c)
{
    size_t len = 3 * c->ops->batch_bytes > 1536 ? 3 * c->ops->batch_bytes : 1536;
    return is_chained(c) ? CHAINED_UNITS : len / c->ops->block_bytes + 1;
}

static size_t random_key_len(void)
{
    size_t len;
    while ((len = subject->key_lens[random_below(COUNT_OF(subject->key_lens))]) == 0)
        continue;
    return len;
}

static void set_random_key(struct cipher *c)
{
    random_bytes(c->key, sizeof c->key);
    set_key(c);
}

static struct cipher cipher_new(const struct block_ops *ops, enum operation operation,
                                size_t key_len)
{
    size_t size = round_up(ops->key_state_bytes, CACHE_LINE);
    struct cipher c = {ops, operation, .key_len = key_len, .memory = guarded_new(size)};
    c.state = c.memory.end - size;
    random_bytes(c.state, size);
    set_random_key(&c);
    return c;
}

static void run(const struct cipher *c, uint8_t *iv, const uint8_t *in, uint8_t *out, size_t count)
{
    if (c->operation == CTR)
        block_ctr32(c->ops, c->state, iv, in, out, count);
    else if (c->operation == CTR_LE)
        block_ctr32_le(c->ops, c->state, iv, in, out, count);
    else if (c->operation == ECB_ENCRYPT)
        c->ops->encrypt(c->state, in, out, count);
    else if (c->operation == ECB_DECRYPT)
        c->ops->decrypt(c->state, in, out, count);
    else if (is_chained(c))
        c->ops->chain(c->state, (enum chain)(c->operation - CBC_ENCRYPT), iv, in,
                      c->operation == CBC_MAC ? NULL : out, count);
    else
        block_unchain(c->ops, c->state, c->operation == CBC_DECRYPT ? CHAIN_CBC : CHAIN_CFB, iv, in,
                      out, count);
}

/* The reference is slow, so it runs once and the kernel is tried on prefixes. */
struct example {
    uint8_t ivs[LONG_BLOCKS + 1][MAX_BLOCK_BYTES]; /* After each number of units. */
    uint8_t in[LONG_BYTES], out[LONG_BYTES];
};

/* Shifts the first `bits` bits of `next` into the end of x. */
static void shift_in(uint8_t *x, size_t size, uint8_t next, unsigned bits)
{
    for (size_t i = 0; i < size; i++)
        x[i] = (uint8_t)(x[i] << bits | (i + 1 < size ? x[i + 1] : next) >> (8 - bits));
}

static uint32_t load_count(const struct cipher *c, const uint8_t *counter)
{
    return c->operation == CTR ? load_be32(counter + 12) : load_le32(counter);
}

static void store_count(const struct cipher *c, uint8_t *counter, uint32_t count)
{
    if (c->operation == CTR)
        store_be32(counter + 12, count);
    else
        store_le32(counter, count);
}

/* SP 800-38A, section 6: unit i, which takes the chaining value x to the next. */
static void run_reference(const struct cipher *c, struct example *e, size_t i, uint8_t *x)
{
    const size_t size = c->ops->block_bytes;
    const uint8_t *in = e->in + i * size;
    uint8_t *out = e->out + i * size, pad[MAX_BLOCK_BYTES];
    switch (c->operation) {
    case ECB_ENCRYPT:
        subject->encrypt(c->key, c->key_len, in, out);
        return;
    case ECB_DECRYPT:
        subject->decrypt(c->key, c->key_len, in, out);
        return;
    case CBC_DECRYPT:
        subject->decrypt(c->key, c->key_len, in, pad);
        xor_bytes(out, pad, x, size);
        memcpy(x, in, size);
        return;
    case CBC_ENCRYPT:
    case CBC_MAC:
        xor_bytes(pad, in, x, size);
        subject->encrypt(c->key, c->key_len, pad, out);
        memcpy(x, out, size);
        return;
    case CTR:
    case CTR_LE:
        memcpy(out, x, size);
        store_count(c, out, load_count(c, x) + (uint32_t)i);
        subject->encrypt(c->key, c->key_len, out, pad);
        xor_bytes(out, in, pad, size);
        return;
    default:
        subject->encrypt(c->key, c->key_len, x, pad);
    }

    if (c->operation == CFB1_ENCRYPT) {
        uint8_t bit = (uint8_t)(e->in[i / 8] << i % 8 ^ pad[0]) & 0x80;
        e->out[i / 8] = (uint8_t)((e->out[i / 8] & ~(0x80 >> i % 8)) | bit >> i % 8);
        shift_in(x, size, bit, 1);
    } else if (c->operation == CFB8_ENCRYPT) {
        e->out[i] = e->in[i] ^ pad[0];
        shift_in(x, size, e->out[i], 8);
    } else {
        xor_bytes(out, in, pad, size);
        memcpy(x, c->operation == OFB ? pad : c->operation == CFB_DECRYPT ? in : out, size);
    }
}

static void finish_example(struct example *e, const struct cipher *c, size_t count)
{
    for (size_t i = 0; i < count; i++)
        run_reference(c, e, i, memcpy(e->ivs[i + 1], e->ivs[i], MAX_BLOCK_BYTES));
}

static void make_example(struct example *e, const struct cipher *c, size_t count)
{
    random_bytes(e->ivs[0], MAX_BLOCK_BYTES);
    random_bytes(e->in, bytes_in(c, count));
    finish_example(e, c, count);
}

static void check_prefix(const struct cipher *c, const struct example *e, uint8_t *in, uint8_t *out,
                         size_t count)
{
    const size_t len = bytes_in(c, count);
    uint8_t iv[MAX_BLOCK_BYTES];
    memcpy(iv, e->ivs[0], sizeof iv);
    memcpy(in, e->in, len);
    const uint8_t kept = c->operation == CFB1_ENCRYPT && count % 8 ? 0xff >> count % 8 : 0;
    const uint8_t last = (e->out[len - 1] & ~kept) | (out[len - 1] & kept);

    run(c, iv, in, out, count);
    if (c->operation != CBC_MAC && (memcmp(out, e->out, len - 1) != 0 || out[len - 1] != last))
        fail_msg("operation %d, %zu-byte key, %zu units", c->operation, c->key_len, count);
    assert_memory_equal(iv, e->ivs[count], sizeof iv);
}

static void for_each_cipher(void **state, void (*check)(struct cipher *))
{
    const struct block_ops *ops = ops_under_test(state);
    for (enum operation operation = 0; operation < OPERATIONS; operation++) {
        for (size_t i = 0; i < COUNT_OF(subject->key_lens) && subject->key_lens[i]; i++) {
            if (operation <= CTR_LE && ops->block_bytes != 16)
                continue;
            struct cipher c = cipher_new(ops, operation, subject->key_lens[i]);
            check(&c);
            guarded_free(c.memory);
        }
    }
}

static void keeps_to_the_limits(void **state)
{
    const struct block_ops *ops = ops_under_test(state);
    assert_in_range(ops->key_state_bytes, 1, MAX_KEY_STATE_BYTES);
    assert_in_range(ops->batch_bytes, ops->block_bytes, MAX_BATCH_BYTES);
    assert_int_equal(ops->batch_bytes & (ops->batch_bytes - 1), 0);
}

static void passes_its_self_test(void **state)
{
    assert_true(subject->family->gives_known_answers(ops_under_test(state), &(struct scratch){0}));
}

static void check_answer(const struct block_ops *ops, enum operation operation,
                         const struct published_answer *answer, const char *in, const char *out)
{
    static struct example e;
    uint8_t data[4 * MAX_BLOCK_BYTES];
    struct cipher c = cipher_new(ops, operation, subject->key_lens[0]);
    c.key_len = from_hex(c.key, sizeof c.key, answer->key);
    set_key(&c);
    from_hex(e.ivs[0], MAX_BLOCK_BYTES, answer->iv);
    from_hex(e.in, sizeof data, in);
    size_t len = from_hex(data, sizeof data, out);

    finish_example(&e, &c, len / ops->block_bytes);
    assert_memory_equal(e.out, data, len);
    check_prefix(&c, &e, data, data, len / ops->block_bytes);
    guarded_free(c.memory);
}

static void gives_the_published_answers(void **state)
{
    static const enum operation inverses[OPERATIONS] = {
        [CTR] = CTR,
        [ECB_ENCRYPT] = ECB_DECRYPT,
        [CBC_ENCRYPT] = CBC_DECRYPT,
        [CFB_ENCRYPT] = CFB_DECRYPT,
        [OFB] = OFB,
    };
    assert_true(subject->published_count > 0);
    for (size_t i = 0; i < subject->published_count; i++) {
        const struct published_answer *a = &subject->published[i];
        check_answer(ops_under_test(state), a->operation, a, a->plaintext, a->ciphertext);
        check_answer(ops_under_test(state), inverses[a->operation], a, a->ciphertext, a->plaintext);
    }
}

/* Every length up to a hundred blocks, and then those around each sixteenth and a few between. */
static bool is_worth_trying(size_t count)
{
    return count <= 100 || (count + 1) % 16 < 3 || random_below(16) == 0;
}

static void check_every_length(struct cipher *c)
{
    static struct example e;
    const size_t most = short_count(c), size = c->ops->block_bytes;
    make_example(&e, c, most);
    struct guarded a = guarded_new(2 * most * size + CACHE_LINE), b = guarded_new(most * size);
    for (size_t count = 1; count <= most; count++) {
        if (!is_worth_trying(count))
            continue;
        size_t len = bytes_in(c, count);
        uint8_t *unaligned = a.start + 1 + random_below(CACHE_LINE - 1);
        set_key(c); /* A kernel may take another path on a key's first use. */
        check_prefix(c, &e, a.end - len, b.end - len, count);
        check_prefix(c, &e, a.start, b.start, count);
        check_prefix(c, &e, unaligned, unaligned, count);
        check_prefix(c, &e, a.start + 1, a.start, count);
        check_prefix(c, &e, a.start + size, a.start, count);
        check_prefix(c, &e, a.start + 1 + random_below(len), a.start, count);
    }
    guarded_free(a);
    guarded_free(b);
}

static void takes_every_length_and_placement(void **state)
{
    for_each_cipher(state, check_every_length);
}

static void check_long_and_short_calls(struct cipher *c)
{
    static struct example e;
    if (is_chained(c))
        return;
    make_example(&e, c, LONG_BLOCKS);
    struct guarded memory = guarded_new(LONG_BYTES + CACHE_LINE);
    for (size_t i = 0; i < 60; i++) {
        size_t blocks = 1 + random_below(i % 2 ? short_count(c) : LONG_BLOCKS);
        uint8_t *data = memory.end - bytes_in(c, blocks);
        check_prefix(c, &e, data, i % 4 ? data : data - 1 - random_below(CACHE_LINE), blocks);
    }
    guarded_free(memory);
}

static void mixes_long_and_short_calls(void **state)
{
    for_each_cipher(state, check_long_and_short_calls);
}

static void check_new_keys_and_copies(struct cipher *c)
{
    static struct example e;
    static uint8_t data[LONG_BYTES];
    const size_t most = short_count(c);
    for (size_t i = 0; i < 8; i++) {
        c->key_len = random_key_len();
        set_random_key(c);
        make_example(&e, c, most);
        if (i % 2)
            check_prefix(c, &e, data, data, most);

        struct cipher copy = cipher_new(c->ops, c->operation, c->key_len);
        memcpy(copy.state, c->state, c->ops->key_state_bytes);
        random_bytes(c->state, c->ops->key_state_bytes);
        check_prefix(&copy, &e, data, data, 1);
        check_prefix(&copy, &e, data, data, most);

        /* The next key is set over a state that has been used. */
        memcpy(c->state, copy.state, c->ops->key_state_bytes);
        guarded_free(copy.memory);
    }
}

static void state_can_be_reused_and_copied(void **state)
{
    for_each_cipher(state, check_new_keys_and_copies);
}

/*
 * The counter's low 8, 16, 24 and 32 bits roll over at each position of a call, short or long. One
 * run of the reference spans the roll-over, and each call is a window on it.
 */
static void counter_carries_at_each_position(void **state)
{
    enum { BEFORE = 300 };
    static struct example e;
    static uint8_t out[LONG_BYTES];
    const struct block_ops *ops = ops_under_test(state);
    static const struct {
        enum operation operation;
        unsigned bits;
    } carries[] = {{CTR, 8}, {CTR, 16}, {CTR, 24}, {CTR, 32}, {CTR_LE, 16}, {CTR_LE, 32}};
    for (size_t k = 0; k < COUNT_OF(carries) && ops->block_bytes == 16; k++) {
        const unsigned bits = carries[k].bits;
        struct cipher c = cipher_new(ops, carries[k].operation, random_key_len());
        uint32_t first = (uint32_t)((random_u64() | 1) << bits) - BEFORE;
        random_bytes(e.ivs[0], MAX_BLOCK_BYTES);
        random_bytes(e.in, sizeof e.in);
        store_count(&c, e.ivs[0], first);
        finish_example(&e, &c, LONG_BLOCKS);

        for (size_t start = 0; start <= BEFORE; start++) {
            size_t to_carry = BEFORE - start;
            size_t lengths[] = {to_carry + 1, to_carry + 1 + random_below(short_count(&c)),
                                1 + random_below(LONG_BLOCKS - start), LONG_BLOCKS - start};
            store_count(&c, e.ivs[0], first + (uint32_t)start);
            const bool tries_long = subject->caches_rounds || start % 37 == 0;
            for (size_t i = 0; i < (tries_long ? COUNT_OF(lengths) : 2); i++) {
                run(&c, e.ivs[0], e.in + start * MAX_BLOCK_BYTES, out, lengths[i]);
                if (memcmp(out, e.out + start * MAX_BLOCK_BYTES, lengths[i] * MAX_BLOCK_BYTES) != 0)
                    fail_msg("%u bits roll over after %zu of %zu blocks", bits, to_carry,
                             lengths[i]);
            }
        }
        guarded_free(c.memory);
    }
}

/* The states after two different histories differ nowhere, so they hold nothing of either. */
static void check_rekey(struct cipher *c)
{
    static uint8_t data[LONG_BYTES];
    const size_t size = c->ops->key_state_bytes, last_len = c->key_len;
    struct cipher twin = cipher_new(c->ops, c->operation, last_len);
    struct cipher *both[] = {c, &twin};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        memset(both[i]->state, 0, size);
        for (size_t k = 0; k < COUNT_OF(subject->key_lens) && subject->key_lens[k]; k++)
            both[i]->key_len = subject->key_lens[k];
        set_random_key(both[i]);
        random_bytes(data, sizeof data);
        run(both[i], data, data + MAX_BLOCK_BYTES, data + MAX_BLOCK_BYTES,
            is_chained(c) ? CHAINED_UNITS : LONG_BLOCKS - 1);
        known_input(both[i]->key, sizeof c->key);
        both[i]->key_len = last_len;
        set_key(both[i]);
    }
    assert_memory_equal(c->state, twin.state, size);
    guarded_free(twin.memory);
}

static void a_new_key_leaves_nothing_of_the_old(void **state)
{
    for_each_cipher(state, check_rekey);
}

int check_block_cipher(const struct block_cipher_checks *checks)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_to_the_limits),
        cmocka_unit_test(passes_its_self_test),
        cmocka_unit_test(gives_the_published_answers),
        cmocka_unit_test(takes_every_length_and_placement),
        cmocka_unit_test(mixes_long_and_short_calls),
        cmocka_unit_test(state_can_be_reused_and_copied),
        cmocka_unit_test(counter_carries_at_each_position),
        cmocka_unit_test(a_new_key_leaves_nothing_of_the_old),
    };
    subject = checks;
    return run_on_each_kernel(checks->family, tests, COUNT_OF(tests));
}
