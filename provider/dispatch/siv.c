#include "dispatch/cipher.h"

const struct mode_dispatch siv_dispatch = {0}; /* UNWRITTEN */
