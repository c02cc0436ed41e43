/* Trivium as it is usually written: 64 clocks a step, with plain shifts and ORs. */
#include <endian.h>
#include <string.h>

#include "messages.h"
#include "timer.h"

/* The last 128 bits that entered a register, oldest first. */
struct history {
    uint64_t older, newer;
};

struct state {
    struct history a, b, c;
};

struct textbook {
    struct cipher_runner cipher;
    struct state state;
};

/* What stage `stage` of the register, counted from 1, holds during each of the next 64 clocks. */
static inline uint64_t tap(struct history r, int stage)
{
    return r.older >> (128 - stage) | r.newer << (stage - 64);
}

static void apply_keystream(struct state *state, uint8_t *data, size_t len)
{
    struct history a = state->a, b = state->b, c = state->c;
    for (size_t i = 0; i < len; i += 8) {
        uint64_t p = tap(a, 66) ^ tap(a, 93), q = tap(b, 69) ^ tap(b, 84);
        uint64_t r = tap(c, 66) ^ tap(c, 111), word;
        memcpy(&word, data + i, 8);
        word ^= htole64(p ^ q ^ r);
        memcpy(data + i, &word, 8);
        p ^= (tap(a, 91) & tap(a, 92)) ^ tap(b, 78);
        q ^= (tap(b, 82) & tap(b, 83)) ^ tap(c, 87);
        r ^= (tap(c, 109) & tap(c, 110)) ^ tap(a, 69);
        a = (struct history){a.newer, r};
        b = (struct history){b.newer, p};
        c = (struct history){c.newer, q};
    }
    *state = (struct state){a, b, c};
}

static struct history loaded_with(const uint8_t bytes[10])
{
    uint64_t words[2] = {0};
    memcpy((uint8_t *)words + 6, bytes, 10);
    return (struct history){le64toh(words[0]), le64toh(words[1])};
}

static void start(struct state *state, const uint8_t *key, const uint8_t *iv)
{
    uint8_t discarded[1152 / 8] = {0};
    *state = (struct state){loaded_with(key), loaded_with(iv), {.older = 7 << (128 - 111)}};
    apply_keystream(state, discarded, sizeof discarded);
}

void textbook_keystream(uint8_t *out, size_t len, const uint8_t key[10], const uint8_t iv[10])
{
    struct state state;
    start(&state, key, iv);
    apply_keystream(&state, memset(out, 0, len), len);
}

static void crypt_message(struct cipher_runner *cipher, const struct message *message)
{
    struct textbook *self = (struct textbook *)cipher;
    if (cipher->fresh_iv)
        start(&self->state, message->key, message->iv);
    apply_keystream(&self->state, cipher->data, message->len);
}

struct runner *prepare_textbook(const struct task *task)
{
    if (!same(task->algorithm, "trivium") || task->size_count != 1 || task->sizes[0] % 8)
        fail("the textbook code does only Trivium, on a multiple of 8 bytes");
    struct textbook *self = allocate(sizeof *self);
    prepare_messages(&self->cipher, task);
    self->cipher.process = crypt_message;
    self->cipher.runner.served_by = "textbook";
    start(&self->state, self->cipher.cycle[0].key, self->cipher.cycle[0].iv);
    return &self->cipher.runner;
}
