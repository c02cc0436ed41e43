#include "dispatch/cipher.h"

const struct mode_dispatch xts_dispatch = {0}; /* UNWRITTEN */
