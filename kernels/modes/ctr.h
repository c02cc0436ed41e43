/* CTR over a stream of any lengths, for a cipher with blocks of 16 bytes, counting over all 128
 * bits. */
#pragma once

#include "block/block.h"

enum { CTR_BLOCK_BYTES = 16 };

/* ctr_size() bytes on a cache line boundary. It may be copied with memcpy(); wipe it when done. */
struct ctr;

size_t ctr_size(const struct block_ops *cipher);

/* The counter starts at zero, and there is no key. */
void ctr_init(struct ctr *ctr, const struct block_ops *cipher);

/* The stream goes on from the next unused counter. Nothing of an earlier key is left. */
void ctr_set_key(struct ctr *ctr, const uint8_t *key, size_t key_len);

void ctr_set_counter(struct ctr *ctr, const uint8_t counter[16]);

/* The same, but a block that is partly used is finished first. */
void ctr_set_next_counter(struct ctr *ctr, const uint8_t counter[16]);

/* Gives the next unused counter, and returns how much of the block before it is used: 0 to 15. */
unsigned ctr_position(const struct ctr *ctr, uint8_t counter[16]);

/* Needs a key. Secret: in, out. Public: len. out <= in, or disjoint. */
void ctr_xor(struct ctr *ctr, const uint8_t *in, uint8_t *out, size_t len);

/* For GCM: as ctr_init(), but only the counter's last 32 bits count, and no branch depends on it.
 */
void ctr_init_for_gcm(struct ctr *ctr, const struct block_ops *cipher);

/*
 * Right after ctr_set_counter(): the next `len` bytes, a multiple of 16, will be taken in several
 * calls, and should cost no more passes of the kernel than one call would.
 */
void ctr_expect(struct ctr *ctr, size_t len);
