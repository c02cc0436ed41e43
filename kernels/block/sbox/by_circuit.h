/*
 * The S-box as a circuit on bit planes: plane i holds bit i of many bytes. Each circuit began as
 * the nonlinear middle of AES's, with the two maps folded into its linear top and bottom.
 */
#pragma once

#include "vec/transpose.h"

/* Keeps the compiler from regrouping a circuit that was shaped with care. */
INLINE vec gate(vec x)
{
    return vec_barrier(x);
}

#include "block/sbox/circuits/aria_s1.h"
#include "block/sbox/circuits/aria_s2.h"
#include "block/sbox/circuits/aria_x1.h"
#include "block/sbox/circuits/aria_x2.h"
#include "block/sbox/circuits/camellia.h"
#include "block/sbox/circuits/inversion.h"
#include "block/sbox/circuits/sm4.h"

enum circuit {
    CIRCUIT_ARIA_S1,
    CIRCUIT_ARIA_S2,
    CIRCUIT_ARIA_X1,
    CIRCUIT_ARIA_X2,
    CIRCUIT_CAMELLIA,
    CIRCUIT_INVERSION,
    CIRCUIT_SM4,
};

/* Bit i of the result is the parity of the bits in rows[i]. */
struct byte_map {
    uint8_t rows[8];
};

/* Rotating the bytes left, before or after a circuit, only renames the planes. */
struct sbox {
    enum circuit circuit;
    unsigned rotation_before, rotation_after;
};

#include "block/sbox/tables/circuit.h"

/* The annealer prints each circuit in two halves. */
#define RUN_HALVES(name, x)        \
    do {                           \
        struct name##_wires wires; \
        name##_begin(x, &wires);   \
        name##_end(x, &wires);     \
    } while (0)

INLINE void run_circuit(vec x[8], enum circuit circuit)
{
    switch (circuit) {
    case CIRCUIT_ARIA_S1:
        RUN_HALVES(aria_s1, x);
        break;
    case CIRCUIT_ARIA_S2:
        RUN_HALVES(aria_s2, x);
        break;
    case CIRCUIT_ARIA_X1:
        RUN_HALVES(aria_x1, x);
        break;
    case CIRCUIT_ARIA_X2:
        RUN_HALVES(aria_x2, x);
        break;
    case CIRCUIT_CAMELLIA:
        RUN_HALVES(camellia, x);
        break;
    case CIRCUIT_INVERSION:
        RUN_HALVES(inversion, x);
        break;
    case CIRCUIT_SM4:
        RUN_HALVES(sm4, x);
        break;
    }
}

INLINE void sbox_planes(vec planes[8], const struct sbox *box)
{
    vec x[8];
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[(i + box->rotation_before) % 8] = planes[i];
    run_circuit(x, box->circuit);
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        planes[(i + box->rotation_after) % 8] = x[i];
}

#if VEC_BYTES == 8
/*
 * The S-box of every byte in one word or two. Between them, the words hold the eight planes
 * interleaved, so a plane is a word shifted down: its own bits count, and the rest are noise.
 */
INLINE void sbox_words(uint64_t *words, unsigned count, const struct sbox *box)
{
    const unsigned planes_in_word = 8 / count;
    vec x[8];
    if (count == 2)
        vec_exchange(&words[0], &words[1], 4);
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[i] = words[i / planes_in_word] >> i % planes_in_word;
    sbox_planes(x, box);
    UNROLL
    for (unsigned i = 0; i < 8; i++)
        x[i] = (x[i] & UINT64_MAX / ((1u << planes_in_word) - 1)) << i % planes_in_word;
    words[0] = gate(gate(x[0] | x[1]) | gate(x[2] | x[3]));
    const vec upper = gate(gate(x[4] | x[5]) | gate(x[6] | x[7]));
    if (count == 2) {
        words[1] = upper;
        vec_exchange(&words[0], &words[1], 4);
    } else {
        words[0] |= upper;
    }
}
#endif
