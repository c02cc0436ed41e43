/* The AES half of a batch kernel, bitsliced. */
#include "shorthash/round_sliced.h"

#include "shorthash/batch.h"
#include "shorthash/permutations.h"

WORKER stack_mark worker(enum shorthash hash, const uint8_t *in, const uint8_t *addends,
                         uint8_t *digests, size_t count)
{
    struct recipe recipe = recipes[hash];
    size_t blocks = blocks_of(recipe.permutation);
    for (size_t done = 0; done < count; done += SLICED_BLOCKS) {
        _Alignas(CACHE_LINE) block columns[4][SLICED_BLOCKS]; /* Block j of every input. */
        for (size_t i = 0; i < SLICED_BLOCKS; i++)
            for (size_t j = 0; j < blocks; j++, in += LANE_BYTES)
                columns[j][i] = block_load(in);

        state x[1][4];
        for (size_t j = 0; j < blocks; j++)
            x[0][j] = slices_load((const uint8_t *)columns[j]);
        permute(recipe.permutation, recipe.rounds, x, 1, NULL);
        for (size_t j = 0; j < blocks; j++)
            slices_store((uint8_t *)columns[j], x[0][j]);

        for (size_t i = 0; i < SLICED_BLOCKS; i++, digests += SHORTHASH_DIGEST_BYTES) {
            block y[4] = {0};
            UNROLL
            for (size_t j = 0; j < 4; j++)
                if (j < blocks)
                    y[j] = columns[j][i] ^ block_load(addends + j * LANE_BYTES);
            addends += blocks * LANE_BYTES;
            store_digest(recipe.permutation, digests, y);
        }
    }
    return stack_mark_here();
}

shorthash_aes_half KERNEL;

void KERNEL(enum shorthash hash, const uint8_t *in, const uint8_t *addends, uint8_t *digests,
            size_t count)
{
    scrub(worker(hash, in, addends, digests, count));
}
