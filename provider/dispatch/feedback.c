#include "dispatch/cipher.h"

const struct mode_dispatch feedback_dispatch = {0}; /* UNWRITTEN */
