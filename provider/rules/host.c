#include "rules/host.h"

#include <stdlib.h>

#include "block/aes/aes.h"
#include "block/aria/aria.h"
#include "block/camellia/camellia.h"
#include "block/des/des.h"
#include "block/sm4/sm4.h"
#include "modes/gcm_kernel.h"
#include "sha/sha.h"
#include "shorthash/shorthash.h"
#include "trivium/trivium.h"

const struct kernel_family *const kernel_families[FAMILY_COUNT] = {
    [FAMILY_AES] = &aes_family,
    [FAMILY_GHASH] = &ghash_family,
    [FAMILY_GCM] = &gcm_family,
    [FAMILY_SHA1] = &sha1_family,
    [FAMILY_SHA256] = &sha256_family,
    [FAMILY_TRIVIUM] = &trivium_family,
    [FAMILY_SHORTHASH] = &shorthash_family,
    [FAMILY_ARIA] = &aria_family,
    [FAMILY_CAMELLIA] = &camellia_family,
    [FAMILY_DES] = &des_family,
    [FAMILY_SM4] = &sm4_family,
};

static const struct kernel no_kernel = {.name = "none"};

refusal pick_now(struct host *host, enum family family)
{
    struct scratch *scratch = aligned_alloc(CACHE_LINE, sizeof *scratch);
    if (!scratch)
        return &reason_no_memory;
    memset(scratch->state, 0, sizeof scratch->state);
    struct kernel_pick pick = kernel_pick(kernel_families[family], host->features, scratch);
    free(scratch);
    atomic_store(&host->picks[family].failed, pick.failed);
    atomic_store(&host->picks[family].kernel, pick.kernel ? pick.kernel : &no_kernel);
    return NULL;
}

static void append(char *text, size_t room, const char *prefix, const char *family, char link,
                   const char *name)
{
    size_t used = strlen(text);
    snprintf(text + used, room - used, "%s%s%s%c%s", used ? " " : "", prefix, family, link, name);
}

static const char *picked_name(struct host *host, enum family family)
{
    if (family == FAMILY_GCM && !picked_ops(host, FAMILY_GCM) && picked_ops(host, FAMILY_AES) &&
        picked_ops(host, FAMILY_GHASH))
        return "separate";
    return atomic_load(&host->picks[family].kernel)->name;
}

refusal describe_picks(char *text, size_t room, struct host *host, enum family end)
{
    text[0] = '\0';
    for (enum family id = 0; id < end; id++) {
        const struct kernel_family *family = kernel_families[id];
        refusal reason = ensure_picked(host, id);
        if (reason)
            return reason;
        append(text, room, "", family->name, '=', picked_name(host, id));
        for (size_t i = 0; i < family->count; i++)
            if (atomic_load(&host->picks[id].failed) >> i & 1)
                append(text, room, "failed=", family->name, '/', family->kernels[i].name);
    }
    return NULL;
}
