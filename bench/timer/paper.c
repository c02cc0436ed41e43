/* The parts of the hybrid hashes' paper that are not in the product. */
#include <string.h>

#include "shorthash/round_hardware.h"

#include "shorthash/single.h"
#include "vec/sha_instructions.h"

#include "timer.h"

struct paper {
    struct runner runner;
    uint8_t *bytes;
    size_t count;
    void (*hash)(uint8_t *bytes);
    size_t sha_instructions;
};

/* The hybrids without their SHA-256 branch. */
static void reduced_areion(uint8_t *x)
{
    hash_by_recipe((struct recipe){AREION256, recipes[AREION_SHA256].rounds, 0}, x, x);
}

static void reduced_simpira(uint8_t *x)
{
    hash_by_recipe((struct recipe){SIMPIRA256, recipes[SIMPIRA_SHA256].rounds, 0}, x, x);
}

static void chain(struct runner *runner)
{
    struct paper *self = (struct paper *)runner;
    for (size_t i = 0; i < self->count; i++)
        self->hash(self->bytes);
}

/* Two chains of twelve AES rounds, beside a chain of SHA instructions that shares no data. */
static void share_ports(struct runner *runner)
{
    struct paper *self = (struct paper *)runner;
    block *x = (block *)self->bytes, key = x[4];
    block a = x[0], b = x[1], p = x[2], q = x[3];
    for (size_t i = 0; i < self->count; i++) {
        UNROLL
        for (int round = 0; round < 12; round++) {
            a = vec_aesenc(a, key);
            b = vec_aesenc(b, key);
        }
        for (size_t done = 0; done < self->sha_instructions; done += 2) {
            q = sha256_two_rounds(q, p, key);
            p = sha256_two_rounds(p, q, key);
        }
    }
    x[0] = a, x[1] = b, x[2] = p, x[3] = q;
}

struct runner *prepare_paper(const struct task *task)
{
    struct paper *self = allocate(sizeof *self);
    self->bytes = test_data(5 * LANE_BYTES, 0);
    self->count = task->count;
    self->sha_instructions = number_after("ports-", task->algorithm);
    REQUIRE(task->sizes[0] == SHORTHASH_DIGEST_BYTES);
    self->runner.served_by = "paper";
    self->runner.step = chain;
    if (same(task->algorithm, "7areion"))
        self->hash = reduced_areion;
    else if (same(task->algorithm, "10simpira"))
        self->hash = reduced_simpira;
    else if (strstr(task->algorithm, "ports-"))
        self->runner.step = share_ports;
    else
        fail("the paper has no %s", task->algorithm);
    return &self->runner;
}
