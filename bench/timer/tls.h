#pragma once

#include "evp_work.h"

/* Records and handshakes through libssl, by whichever provider the library context prefers. */
struct runner *prepare_tls(const struct task *task, OSSL_LIB_CTX *library);
