/* CBC with ciphertext stealing (the addendum to SP 800-38A), for blocks of 16 bytes. */
#pragma once

#include "modes/ecb_cbc.h"

/* When the last two blocks change places: never, if the last is partial, or always. */
enum cts_variant { CTS_CS1, CTS_CS2, CTS_CS3 };

/*
 * A whole message of 16 bytes or more, in the direction of the mode's key. The chaining value ends
 * as the last block that was enciphered. out <= in, or disjoint.
 */
void cts_crypt(struct block_mode *mode, enum cts_variant variant, const uint8_t *in, uint8_t *out,
               size_t len);
