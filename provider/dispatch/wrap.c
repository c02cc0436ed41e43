#include "dispatch/cipher.h"

const struct mode_dispatch wrap_dispatch = {0}; /* UNWRITTEN */
