/*
 * Reshapes a circuit for the S-box or its inverse by simulated annealing, and prints it as C.
 *
 *     anneal_sbox NAME MACHINE ZERO STEPS SEED < circuit
 *
 * MACHINE is one of those in the table below, which says what gates it has and what they cost. The
 * circuit is a list such as "0^3 8&1 9~2 ... = 9 10 ...": wires 0 to 7 are the input, lowest bit
 * first, each gate (~ is XNOR) makes the next wire, and the outputs follow the equals sign.
 *
 * The result is f(x ^ ZERO) ^ f(ZERO). Every wire in it is 0 when x is, so it needs no NOT. It is
 * cut into two functions, and the wires that cross the cut are kept in an array.
 */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BITS = 8, MAX_WIRES = 192, SPARE_GATES = 16 };

/* A wire's value on each of the 256 inputs. */
typedef uint64_t truth __attribute__((vector_size(32)));

/* Bit 4a + 2b + c of `table` is the output. A gate with fewer inputs repeats one. */
struct gate {
    uint8_t in[3], table;
};

struct circuit {
    int wires;
    struct gate gate[MAX_WIRES]; /* gate[w] drives wire w, and reads only earlier wires. */
    uint8_t out[BITS];
};

/* What a circuit costs on a machine, in gates. */
struct machine {
    const char *name;
    int arity;      /* 2 for AND, OR, XOR and AND-NOT, or 3 for any function of three inputs. */
    double level;   /* Each gate on the longest path of either half. */
    double waiting; /* Each step for which a gate waits, if gates arrive one to a step. */
    double awkward; /* A third input, or an AND-NOT, which some CPUs lack. */
    double copy;    /* A gate overwrites an input, so if all are needed later one is copied. */
    double kept;    /* Each wire that is stored at the cut. With no cost, they stay in registers. */
    double peak;    /* Each wire at the busiest point. With a cost, the input is read twice. */
    double excess;  /* Each live wire beyond the registers, for each gate that it spans. */
    int latency;    /* The steps that a result takes. */
    int registers;
    double hot, cold; /* The first and last temperatures. */
};

static const struct machine machines[] = {
    {"scalar", 2, 0.0, 0.005, 1.0, 0.1, 0.0, 0.4, 0.025, 8, 13, 0.35, 0.03},
    {"two_inputs", 2, 0.3, 0.0, 0.2, 0.2, 0.4, 0.0, 0.05, 0, 12, 0.35, 0.03},
    {"three_inputs", 3, 0.0, 0.008, 0.3, 0.3, 0.0, 0.0, 0.02, 6, 20, 0.35, 0.05},
};

static struct machine machine;
static uint64_t random_state;
static truth value[MAX_WIRES]; /* Of the current circuit. */
static char names[MAX_WIRES][24];

static uint64_t random_u64(void)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (random_state ^ random_state >> 32) * 0x9e3779b97f4a7c15u;
}

static int random_below(int bound)
{
    return (int)((random_u64() >> 32) * (uint64_t)bound >> 32);
}

/* Whoever has the least cost less this noise wins with the Boltzmann probability. */
static double noise(double temperature)
{
    return -temperature * log(-log(((double)(random_u64() >> 12) + 0.5) / 0x1p52));
}

static bool any(truth x)
{
    return x[0] | x[1] | x[2] | x[3];
}

static bool at(truth x, int input)
{
    return x[input / 64] >> input % 64 & 1;
}

/* The inputs on which the gate's operands spell this row of its table. */
static truth minterm(struct gate g, const truth *values, int row)
{
    truth x = ~(truth){0};
    for (int i = 0; i < 3; i++)
        x &= values[g.in[i]] ^ ((uint64_t)(row >> (2 - i) & 1) - 1);
    return x;
}

static truth evaluate(struct gate g, const truth *values)
{
    truth x = {0};
    for (int row = 0; row < 8; row++)
        x |= minterm(g, values, row) & -(uint64_t)(g.table >> row & 1);
    return x;
}

/* Looks for a table that gives `target` wherever `care` is set. Free rows are left as they are. */
static bool fit(struct gate *g, truth target, truth care)
{
    for (int row = 0; row < 8; row++) {
        truth where = minterm(*g, value, row) & care;
        bool one = any(where & target), zero = any(where & ~target);
        if (one && zero)
            return false;
        g->table = (uint8_t)((g->table | one << row) & ~(zero << row));
    }
    return true;
}

static uint8_t place(const struct circuit *from, struct circuit *to, uint8_t *moved, uint8_t wire)
{
    if (wire >= BITS && !moved[wire]) {
        struct gate g = from->gate[wire];
        for (int i = 0; i < 3; i++)
            g.in[i] = place(from, to, moved, g.in[i]);
        to->gate[to->wires] = g;
        moved[wire] = (uint8_t)to->wires++;
    }
    return wire < BITS ? wire : moved[wire];
}

static void mark_needed(const struct circuit *c, bool *needed, uint8_t wire)
{
    if (wire >= BITS && !needed[wire]) {
        needed[wire] = true;
        for (int i = 0; i < 3; i++)
            mark_needed(c, needed, c->gate[wire].in[i]);
    }
}

/* Drops unused gates and keeps the order of the rest, but for any that are now needed sooner. */
static void tidy(const struct circuit *from, struct circuit *to)
{
    bool needed[MAX_WIRES] = {0};
    uint8_t moved[MAX_WIRES] = {0};
    for (int i = 0; i < BITS; i++)
        mark_needed(from, needed, from->out[i]);
    to->wires = BITS;
    for (int w = BITS; w < from->wires; w++)
        if (needed[w])
            place(from, to, moved, (uint8_t)w);
    for (int i = 0; i < BITS; i++)
        to->out[i] = moved[from->out[i]];
}

/* The first wire of the second half. About there, the inverse in GF(16) is ready. */
static int cut_of(const struct circuit *c)
{
    return BITS + (c->wires - BITS) * 53 / 100;
}

struct measures {
    int depth[2], waiting, awkward, copies, kept, peak, excess;
    bool crosses[MAX_WIRES];
    uint8_t last_use[MAX_WIRES]; /* In a register. */
};

static double measure(const struct circuit *c, struct measures *m)
{
    uint8_t level[MAX_WIRES] = {0}, ending[MAX_WIRES + 1] = {0};
    int cut = cut_of(c), ready[MAX_WIRES] = {0};
    *m = (struct measures){0};
    for (int w = BITS; w < c->wires; w++) {
        struct gate g = c->gate[w];
        int start = w;
        m->last_use[w] = (uint8_t)w;
        for (int i = 0; i < 3; i++) {
            start = ready[g.in[i]] > start ? ready[g.in[i]] : start;
            bool crosses = g.in[i] < cut && w >= cut;
            int after = crosses ? 1 : level[g.in[i]] + 1;
            level[w] = (uint8_t)(after > level[w] ? after : level[w]);
            m->crosses[g.in[i]] |= crosses;
            if (!crosses || (machine.kept == 0 && (machine.peak == 0 || g.in[i] >= BITS)))
                m->last_use[g.in[i]] = (uint8_t)w;
        }
        ready[w] = start + machine.latency;
        m->waiting += start - w;
        m->depth[w >= cut] = level[w] > m->depth[w >= cut] ? level[w] : m->depth[w >= cut];
        m->awkward += machine.arity == 3 ? g.in[1] != g.in[2] : (g.table >> 3 ^ g.table >> 4) & 1;
    }
    for (int i = 0; i < BITS; i++) {
        m->last_use[c->out[i]] = MAX_WIRES;
        m->crosses[c->out[i]] |= c->out[i] < cut;
    }
    for (int w = 0; w < c->wires; w++)
        ending[m->last_use[w]]++;
    for (int w = BITS, live = BITS; w < c->wires; w++) {
        live += 1 - ending[w];
        m->copies += ending[w] == (m->last_use[w] == w);
        m->kept += m->crosses[w];
        m->peak = live > m->peak ? live : m->peak;
        m->excess += live > machine.registers ? live - machine.registers : 0;
    }
    return c->wires + machine.level * (m->depth[0] + m->depth[1]) + machine.awkward * m->awkward +
           machine.copy * m->copies + machine.kept * m->kept + machine.peak * m->peak +
           machine.excess * m->excess + machine.waiting * m->waiting;
}

/* One step's choice among neighbouring circuits. */
struct choice {
    double temperature, score;
    struct circuit circuit;
};

static void offer(struct choice *choice, const struct circuit *untidy)
{
    struct circuit c;
    struct measures m;
    tidy(untidy, &c);
    double score = measure(&c, &m) - noise(choice->temperature);
    if (score < choice->score && c.wires + SPARE_GATES < MAX_WIRES) {
        choice->score = score;
        choice->circuit = c;
    }
}

/* Moves one gate earlier, and with it any operand that it would pass. */
static void reorder(struct choice *choice, struct circuit *c)
{
    int from = BITS + random_below(c->wires - BITS);
    int to = from - 1 - random_below(1 << random_below(7));
    struct circuit next = {.wires = BITS};
    uint8_t moved[MAX_WIRES] = {0};
    bool later = random_below(2);
    for (int w = BITS; w < c->wires; w++) {
        if (!later && w == to)
            place(c, &next, moved, (uint8_t)from);
        if (!later || w != to)
            place(c, &next, moved, (uint8_t)w);
        if (later && w == from && to >= BITS)
            place(c, &next, moved, (uint8_t)to);
    }
    for (int i = 0; i < BITS; i++)
        next.out[i] = moved[c->out[i]];
    offer(choice, &next);
}

/* The inputs on which an output depends on this wire. Marks the wires that are made from it. */
static truth find_care(const struct circuit *c, int wire, bool *downstream)
{
    truth flipped[MAX_WIRES], care = {1}; /* Input 0 always counts, to keep every wire 0 there. */
    memcpy(flipped, value, (size_t)c->wires * sizeof(truth));
    flipped[wire] = ~value[wire];
    downstream[wire] = true;
    for (int w = wire + 1; w < c->wires; w++) {
        const uint8_t *in = c->gate[w].in;
        if ((downstream[w] = downstream[in[0]] | downstream[in[1]] | downstream[in[2]]))
            flipped[w] = evaluate(c->gate[w], flipped);
    }
    for (int i = 0; i < BITS; i++)
        care |= flipped[c->out[i]] ^ value[c->out[i]];
    return care;
}

/* Adds unused gates on the wires just behind this one, so that it can be regrouped. */
static void add_spare_gates(struct circuit *c, int wire)
{
    static const int likely_distances[] = {1, 1, 2, 2, 2, 2, 3};
    static const uint8_t likely_tables[] = {0x96, 0x96, 0x96, 0x3c, 0x3c, 0x78, 0x78, 0xca};
    for (int n = 0; n < SPARE_GATES; n++) {
        struct gate g;
        for (int i = 0; i < 3; i++) {
            g.in[i] = (uint8_t)wire;
            for (int steps = likely_distances[random_below(7)]; steps > 0 && g.in[i] >= BITS;
                 steps--)
                g.in[i] = c->gate[g.in[i]].in[random_below(machine.arity)];
        }
        g.table = random_below(4) ? likely_tables[random_below(8)] : 2 * random_below(128);
        if (machine.arity == 2 || g.table == 0x3c)
            g.in[2] = g.in[1];
        if (machine.arity == 2 && random_below(2))
            g.table = 0x3c;
        value[c->wires] = evaluate(g, value);
        c->gate[c->wires++] = g;
    }
}

static int random_input_among(truth set)
{
    for (;;) {
        int input = random_below(256);
        if (at(set, input))
            return input;
    }
}

static void offer_gate(struct choice *choice, struct circuit *c, int wire, truth care, int x, int y,
                       int z)
{
    struct gate g = {{(uint8_t)x, (uint8_t)y, (uint8_t)z}, (uint8_t)random_below(256)};
    if (fit(&g, value[wire], care)) {
        c->gate[wire] = g;
        offer(choice, c);
    }
}

/*
 * Offers every other way to make one wire with one gate. Its operands must between them tell apart
 * any two inputs that the wire does, and 64 such pairs rule out nearly all the wrong ones.
 */
static void rewire(struct choice *choice, struct circuit *c)
{
    int wire = BITS + random_below(c->wires - BITS);
    bool downstream[MAX_WIRES] = {0};
    for (int w = BITS; w < c->wires; w++)
        value[w] = evaluate(c->gate[w], value);
    truth care = find_care(c, wire, downstream);
    if (!any(care & value[wire]))
        return;
    add_spare_gates(c, wire);

    int usable[MAX_WIRES], count = 0;
    uint64_t confuses[MAX_WIRES] = {0};
    for (int w = 0; w < c->wires; w++)
        if (!downstream[w])
            usable[count++] = w;
    for (int pair = 0; pair < 64; pair++) {
        int p = random_input_among(care & value[wire]), q = random_input_among(care & ~value[wire]);
        for (int i = 0; i < count; i++)
            confuses[i] |= (uint64_t)(at(value[usable[i]], p) == at(value[usable[i]], q)) << pair;
    }

    for (int i = 0; i < count; i++) {
        if (!confuses[i])
            continue;
        for (int j = 0; j < i; j++) {
            uint64_t both = confuses[i] & confuses[j];
            if (!confuses[j])
                continue;
            if (!both)
                offer_gate(choice, c, wire, care, usable[i], usable[j], usable[j]);
            else if (machine.arity == 3)
                for (int k = 0; k < j; k++)
                    if (!(both & confuses[k]) && confuses[i] & confuses[k] &&
                        confuses[j] & confuses[k])
                        offer_gate(choice, c, wire, care, usable[i], usable[j], usable[k]);
        }
    }
}

static struct circuit anneal(struct circuit current, long steps)
{
    struct measures m;
    struct circuit best = current;
    double least = measure(&best, &m);
    for (long step = 0; step < steps; step++) {
        double temperature = machine.hot + (machine.cold - machine.hot) * step / steps;
        struct choice choice = {.temperature = temperature, .score = INFINITY};
        offer(&choice, &current);
        if (step % 2)
            rewire(&choice, &current);
        else
            reorder(&choice, &current);
        current = choice.circuit;
        double cost = measure(&current, &m);
        if (cost < least) {
            least = cost;
            best = current;
        }
    }
    return best;
}

static void fail(const char *message)
{
    fprintf(stderr, "anneal_sbox: %s\n", message);
    exit(1);
}

static struct circuit read_circuit(int zero)
{
    struct circuit c = {.wires = BITS};
    truth raw[MAX_WIRES];
    for (int w = 0; w < BITS; w++) {
        for (int input = 0; input < 256; input++)
            value[w][input / 64] |= (uint64_t)(input >> w & 1) << input % 64;
        raw[w] = value[w] ^ -(uint64_t)(zero >> w & 1);
    }
    uint8_t a, b;
    char op;
    for (; scanf(" %hhu%c%hhu", &a, &op, &b) == 3; c.wires++) {
        int w = c.wires;
        if (a >= w || b >= w || !strchr("^~&", op) || w >= MAX_WIRES / 3 * 2)
            fail("a gate reads a later wire, has an unknown operator or is one too many");
        raw[w] = op == '&' ? raw[a] & raw[b] : raw[a] ^ raw[b] ^ -(uint64_t)(op == '~');
        value[w] = raw[w] ^ -(uint64_t)at(raw[w], 0);
        c.gate[w] = (struct gate){{a, b, b}, 0};
        fit(&c.gate[w], value[w], ~(truth){0});
    }
    for (int i = 0; i < BITS; i++)
        if (scanf(i ? "%hhu" : "= %hhu", &c.out[i]) != 1 || c.out[i] < BITS || c.out[i] >= c.wires)
            fail("the gates must be followed by an equals sign and eight of their wires");
    return c;
}

static void print_gate(struct gate g, int wire, const uint8_t *last_use)
{
    static const char *const operators[] = {"^ ", "& ", "| ", "& ~"};
    for (int i = 0; i < 6; i++) {
        int a = g.in[i % 3], b = g.in[(i + 1 + i / 3) % 3];
        truth x = value[a], y = value[b], results[] = {x ^ y, x & y, x | y, x & ~y};
        for (int op = 0; op < 4; op++) {
            if (!any(results[op] ^ value[wire])) {
                printf("gate(%s %s%s);\n", names[a], operators[op], names[b]);
                return;
            }
        }
    }
    /* The instruction overwrites its first operand. */
    for (int turns = 0; turns < 3 && last_use[g.in[0]] != wire; turns++)
        g = (struct gate){{g.in[1], g.in[2], g.in[0]}, 0};
    g.table = 0;
    fit(&g, value[wire], ~(truth){0});
    printf("gate(vec_ternary(%s, %s, %s, 0x%02x));\n", names[g.in[0]], names[g.in[1]],
           names[g.in[2]], g.table);
}

static bool is_read_before(const struct circuit *c, int wire, int end)
{
    for (int w = wire + 1; w < end && w < c->wires; w++)
        if (memchr(c->gate[w].in, wire, 3))
            return true;
    return end > c->wires;
}

static void print_circuit(const char *name, const struct circuit *c)
{
    struct measures m;
    double cost = measure(c, &m);
    int cut = cut_of(c), kept = 0;
    fprintf(stderr,
            "cost %.2f: %d gates, %d + %d deep, %d awkward, %d copies, %d kept, "
            "%d at the peak, %d excess\n",
            cost - BITS, c->wires - BITS, m.depth[0], m.depth[1], m.awkward, m.copies, m.kept,
            m.peak, m.excess);

    printf("/* %d gates. */\nstruct %s_wires {\nvec at[%d];\n};\n\n", c->wires - BITS, name,
           m.kept);
    printf("INLINE void %s_begin(const vec x[8], struct %s_wires *kept)\n{\n", name, name);
    for (int w = 0; w < c->wires; w++) {
        snprintf(names[w], sizeof names[w], w < BITS ? "x[%d]" : "w%d", w);
        if (w < BITS)
            continue;
        if (w == cut) {
            printf("}\n\nINLINE void %s_end(vec x[8], const struct %s_wires *kept)\n{\n", name,
                   name);
            for (int early = BITS, slot = 0; early < cut; early++)
                if (m.crosses[early])
                    snprintf(names[early], sizeof names[early], "kept->at[%d]", slot++);
        }
        value[w] = evaluate(c->gate[w], value);
        if (is_read_before(c, w, w < cut ? cut : MAX_WIRES))
            printf("vec w%d = ", w);
        if (m.crosses[w])
            printf("kept->at[%d] = ", kept++);
        print_gate(c->gate[w], w, m.last_use);
    }
    for (int i = 0; i < BITS; i++)
        printf("x[%d] = %s%s", i, names[c->out[i]], i < BITS - 1 ? ", " : ";\n}\n");
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 6 && i < sizeof machines / sizeof machines[0]; i++)
        if (strcmp(argv[2], machines[i].name) == 0)
            machine = machines[i];
    if (!machine.name)
        fail("usage: anneal_sbox NAME scalar|two_inputs|three_inputs ZERO STEPS SEED < circuit");
    random_state = strtoull(argv[5], NULL, 0);
    struct circuit c = anneal(read_circuit((int)strtol(argv[3], NULL, 0)), atol(argv[4]));
    print_circuit(argv[1], &c);
    return 0;
}
