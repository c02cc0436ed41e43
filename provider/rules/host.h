/* One loaded provider or engine, as the rules see it: its kernels, and OpenSSL's generator. */
#pragma once

#include <stdatomic.h>

#include "base/kernel.h"
#include "catalogue.h"
#include "rules/reason.h"

/*
 * A family's kernel is picked, and tested, when it is first needed. Threads that race to do so all
 * find the same one, so there is no lock for a fork to leave held.
 */
struct lazy_pick {
    _Atomic(const struct kernel *) kernel; /* NULL until then. */
    _Atomic uint32_t failed;
};

enum { MAX_RANDOM_BYTES = 124 };

struct host {
    cpu_features features;
    unsigned release; /* An OPENSSL_RELEASE(). */
    refusal (*fill_random)(struct host *host, uint8_t *bytes, size_t len); /* MAX_RANDOM_BYTES. */
    struct lazy_pick picks[FAMILY_COUNT];
};

extern const struct kernel_family *const kernel_families[FAMILY_COUNT];

refusal pick_now(struct host *host, enum family family);

/* Fails only for lack of memory. */
INLINE refusal ensure_picked(struct host *host, enum family family)
{
    return LIKELY(atomic_load_explicit(&host->picks[family].kernel, memory_order_acquire))
               ? NULL
               : pick_now(host, family);
}

/* After ensure_picked(). NULL if no kernel both runs here and passes its self-test. */
INLINE const void *picked_ops(struct host *host, enum family family)
{
    return atomic_load_explicit(&host->picks[family].kernel, memory_order_acquire)->ops;
}

/* Both of those, for a family that the caller cannot do without. */
INLINE refusal need_ops(struct host *host, enum family family, const void **ops)
{
    refusal reason = ensure_picked(host, family);
    *ops = reason ? NULL : picked_ops(host, family);
    return reason || *ops ? reason : &reason_no_kernel;
}

INLINE bool is_reported(const struct host *host, refusal reason)
{
    return reason->code && host->release >= reason->since;
}

enum { DESCRIPTION_BYTES = 4096 };

/*
 * Picks for the families before `end`, and writes pairs such as
 * "aes=aesni gcm=separate failed=gcm/vaes-avx2 sha1=none", which other programs parse.
 */
refusal describe_picks(char *text, size_t room, struct host *host, enum family end);
