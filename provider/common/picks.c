#include "common/picks.h"

#include "block/aes/aes.h"
#include "modes/gcm.h"
#include "sha/sha.h"

struct picks pick_standard_kernels(cpu_features features)
{
    struct scratch scratch;
    return (struct picks){
        .aes = kernel_pick(&aes_family, features, &scratch),
        .ghash = kernel_pick(&ghash_family, features, &scratch),
        .gcm = kernel_pick(&gcm_family, features, &scratch),
        .sha1 = kernel_pick(&sha1_family, features, &scratch),
        .sha256 = kernel_pick(&sha256_family, features, &scratch),
    };
}

bool is_usual(enum usually usually, cpu_features features)
{
    if (usually == WITHOUT_AES)
        return !(features & (CPU_AES | CPU_FOREIGN_AES));
    return usually == ALWAYS || !(features & CPU_FOREIGN_AES);
}

static void append(char *text, const char *prefix, const char *family, char link, const char *name)
{
    size_t used = strlen(text);
    snprintf(text + used, DESCRIPTION_BYTES - used, "%s%s%s%c%s", used ? " " : "", prefix, family,
             link, name);
}

static void describe_pick(char *text, const struct kernel_pick *pick, const char *otherwise)
{
    const struct kernel_family *family = pick->family;
    if (!family)
        return;
    append(text, "", family->name, '=', pick->kernel ? pick->kernel->name : otherwise);
    for (size_t i = 0; i < family->count; i++)
        if (pick->failed >> i & 1)
            append(text, "failed=", family->name, '/', family->kernels[i].name);
}

void describe_picks(char text[DESCRIPTION_BYTES], const struct picks *picks)
{
    text[0] = '\0';
    describe_pick(text, &picks->aes, "none");
    describe_pick(text, &picks->ghash, "none");
    describe_pick(text, &picks->gcm,
                  picks->aes.kernel && picks->ghash.kernel ? "separate" : "none");
    describe_pick(text, &picks->sha1, "none");
    describe_pick(text, &picks->sha256, "none");
    describe_pick(text, &picks->trivium, "none");
    describe_pick(text, &picks->shorthash, "none");
}
