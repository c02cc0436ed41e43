#include "dispatch/cipher.h"

const struct mode_dispatch ocb_dispatch = {0}; /* UNWRITTEN */
