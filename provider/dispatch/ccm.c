#include "dispatch/cipher.h"

const struct mode_dispatch ccm_dispatch = {0}; /* UNWRITTEN */
