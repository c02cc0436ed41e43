/* SM4 on a batch of slices, built for each kernel. lone.c explains the basis and L's two maps. */
#include "block/sbox/sliced_part.h"

enum { WORD = 4, WORDS = 4 };

static const struct sbox_layer layer = {1, WORD, IN_PLACE, false, {{&sm4_far, 0, 1}}};

/* Adds T(the other three words ^ key) to word `to`. */
INLINE void run_round(slice x[SLICES], size_t to, const key_byte *key, bool half_full)
{
    slice *const sum = x + WORD * to;
    const slice *const a = x + WORD * ((to + 1) % WORDS), *const b = x + WORD * ((to + 2) % WORDS),
                       *const c = x + WORD * ((to + 3) % WORDS);
    slice far[WORD], near[WORD];
    EACH_SLICE
    for (size_t i = 0; i < WORD; i++) {
        const slice added = slice_of_key(&key[i]);
        UNROLL
        for (size_t p = 0; p < PLANES; p++) /* Word c is the last to be ready. */
            far[i].plane[p] =
                vec_barrier(vec_xor3(added.plane[p], a[i].plane[p], b[i].plane[p])) ^ c[i].plane[p];
    }
    substitute(far, far, key, &layer, 0, half_full);
    EACH_SLICE
    for (size_t i = 0; i < WORD; i++)
        near[i] = slice_map(far[i], &sm4_far_to_near);

    /* A byte gets its own near part and the previous byte's, and every far part but its own. */
    EACH_SLICE
    for (size_t p = 0; p < PLANES; p++) {
        const vec all_far = vec_barrier(
            vec_xor3(far[0].plane[p], far[1].plane[p], far[2].plane[p]) ^ far[3].plane[p]);
        UNROLL
        for (size_t i = 0; i < WORD; i++) {
            const vec early = vec_barrier(vec_xor3(sum[i].plane[p], far[i].plane[p], all_far));
            sum[i].plane[p] = vec_xor3(early, near[i].plane[p], near[(i + 3) % WORD].plane[p]);
        }
    }
}

INLINE void prepare_keys(key_byte *key, size_t rounds)
{
    for (size_t at = 0; at < rounds * WORD; at += LANE_BYTES)
        map_key_bytes(key + at, &sm4_into_basis);
}

INLINE void encrypt_batch(slice x[SLICES], const key_byte *key, size_t rounds, bool half_full)
{
    EACH_SLICE
    for (size_t i = 0; i < SLICES; i++)
        x[i] = slice_map(x[i], &sm4_into_basis);

    for (size_t done = 0; done < rounds; done += WORDS) {
        EACH_SLICE
        for (size_t to = 0; to < WORDS; to++, key += WORD)
            run_round(x, to, key, half_full);
    }

    /* The words come out in reverse. */
    EACH_SLICE
    for (size_t i = 0; i < SLICES / 2; i++) {
        const size_t opposite = i ^ (SLICES - WORD);
        const slice first = slice_map(x[i], &sm4_out_of_basis);
        x[i] = slice_map(x[opposite], &sm4_out_of_basis);
        x[opposite] = first;
    }
}
