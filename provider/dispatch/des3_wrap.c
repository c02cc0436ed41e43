#include "dispatch/cipher.h"

const struct mode_dispatch des3_wrap_dispatch = {0}; /* UNWRITTEN */
