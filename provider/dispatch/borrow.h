/*
 * The default provider's ciphers and key managers, offered again as ours.
 *
 * From OpenSSL 3.5, EVP wants a key object and its cipher from one provider. So that an imported
 * key works with our ciphers we must have a key manager, and then, so that it still works with
 * ChaCha20 and the like, we must have those too. Their contexts and their code stay the default
 * provider's: only the functions that take the provider itself are replaced.
 */
#pragma once

#include "dispatch/table.h"

enum { OPERATION_SKEYMGMT = 15 }; /* Named in OpenSSL's headers from 3.5. */

/* `index` is the algorithm's place in `stock`. Returns false if it cannot be borrowed. */
bool borrow_cipher(OSSL_DISPATCH table[MAX_FUNCTIONS], const OSSL_ALGORITHM *stock, size_t index);
bool borrow_key_manager(OSSL_DISPATCH table[MAX_FUNCTIONS], const OSSL_ALGORITHM *stock,
                        size_t index);
