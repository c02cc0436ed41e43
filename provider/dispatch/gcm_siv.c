#include "dispatch/cipher.h"

const struct mode_dispatch gcm_siv_dispatch = {0}; /* UNWRITTEN */
