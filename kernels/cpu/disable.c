#include "cpu/cpu.h"

#include <stdlib.h>

#include "base/words.h"

enum {
    FROM_AVX512 = CPU_AVX512 | CPU_VBMI2,
    FROM_AVX2 = CPU_AVX2 | CPU_VAES | CPU_VCLMUL | FROM_AVX512,
    FROM_SSSE3 = CPU_SSSE3 | FROM_AVX2,
    FROM_AES = CPU_AES | CPU_VAES | CPU_GFNI | CPU_FOREIGN_AES | CPU_FOREIGN_SM4,
    FROM_CLMUL = CPU_CLMUL | CPU_VCLMUL,
};

static const struct {
    const char *name;
    cpu_features removes;
} switches[] = {
    {"simd", CPU_SIMD | FROM_SSSE3 | FROM_AES | FROM_CLMUL | CPU_SHA},
    {"ssse3", FROM_SSSE3},
    {"avx2", FROM_AVX2},
    {"avx512", FROM_AVX512},
    {"aes", FROM_AES},
    {"vaes", CPU_VAES},
    {"clmul", FROM_CLMUL},
    {"vclmul", CPU_VCLMUL},
    {"sha", CPU_SHA},
    {"gfni", CPU_GFNI},
};

static cpu_features removed_by(struct word word)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (same_word(word, (struct word){switches[i].name, strlen(switches[i].name)}))
            return switches[i].removes;
    return 0;
}

cpu_features cpu_parse_disable(const char *list, const char *origin, FILE *complaints)
{
    cpu_features removed = 0;
    for (struct word word; next_word(&list, LIST_SEPARATORS, &word);) {
        cpu_features removes = removed_by(word);
        if (!removes)
            fprintf(complaints,
                    "tranche: %s: ignoring unknown name \"%.*s\" "
                    "(known: simd ssse3 avx2 avx512 aes vaes clmul vclmul sha gfni)\n",
                    origin, (int)word.len, word.start);
        removed |= removes;
    }
    return removed;
}

cpu_features cpu_usable(const char *configured_disable)
{
    return cpu_detect() &
           ~cpu_parse_disable(secure_getenv("TRANCHE_DISABLE"), "TRANCHE_DISABLE", stderr) &
           ~cpu_parse_disable(configured_disable, "disable", stderr);
}
