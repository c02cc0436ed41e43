/* The usual steps of CTR, inline for the dispatch functions to use directly: see gcm_steps.h. */
#pragma once

#include "modes/ctr.h"
#include "rules/plain.h"

/* The key has its right length, and the IV 16 bytes. Each may be NULL. */
INLINE void ctr_cipher_take(struct plain_cipher *self, const uint8_t *key, const uint8_t *iv)
{
    struct ctr *ctr = plain_inner(&self->head);
    if (iv) {
        block counter = block_load(iv);
        block_store(self->iv, counter);
        block_store(self->lent_counter, counter);
        ctr_set_counter(ctr, self->iv);
    }
    if (key) {
        self->head.has_key = true;
        ctr_set_key(ctr, key, self->head.key_len);
    }
}
