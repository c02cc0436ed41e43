/* The `disable` and `algorithms` lists: letter case, spacing and repetition change nothing. */
#include <ctype.h>
#include <string.h>

#include "dispatch/choice.h"
#include "fuzz/fuzz.h"

struct meaning {
    struct choice choice;
    size_t removed, complaints;
};

static struct meaning meaning_of(const char *list, cpu_features features)
{
    struct meaning meaning;
    memset(&meaning, 0, sizeof meaning);
    char *text;
    FILE *complaints = open_memstream(&text, &meaning.complaints);
    meaning.removed = cpu_parse_disable(list, "disable", complaints);
    make_choice(&meaning.choice, list, features, OPENSSL_RELEASE(3, 0), complaints);
    fclose(complaints);
    free(text);
    return meaning;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const cpu_features cpus[] = {0, CPU_AES, CPU_FOREIGN_AES};
    char *list = strndup((const char *)data, size), *twice;
    struct meaning plain = meaning_of(list, cpus[size % 3]);
    EXPECT(memchr(plain.choice.ciphers, true, MAX_CIPHERS) ||
           memchr(plain.choice.digests, true, DIGEST_COUNT));

    for (char *letter = list; *letter; letter++)
        *letter = (char)(islower((uint8_t)*letter) ? toupper(*letter) : tolower((uint8_t)*letter));
    EXPECT(asprintf(&twice, " %s ,\t%s\r\n", list, list) > 0);
    struct meaning retyped = meaning_of(twice, cpus[size % 3]);
    plain.complaints *= 2;
    EXPECT(memcmp(&plain, &retyped, sizeof plain) == 0);
    free(list);
    free(twice);
    return 0;
}
