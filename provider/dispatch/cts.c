#include "dispatch/cipher.h"

const struct mode_dispatch cts_dispatch = {0}; /* UNWRITTEN */
