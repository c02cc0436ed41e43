/* AES-NI's rounds, in place on each 16-byte lane of `len` bytes. They use tables. */
#pragma once

#include "base/bytes.h"

enum emulated_round { ROUND_ENC, ROUND_ENC_LAST, ROUND_DEC, ROUND_DEC_LAST };

/* The round without its key. */
void emulated_aes_round(void *lanes, size_t len, enum emulated_round round);
