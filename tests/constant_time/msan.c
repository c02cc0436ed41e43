/*
 * To MemorySanitizer too, secrets are uninitialised bytes. It follows them through the source of
 * any kernel that this CPU runs, but not through libcrypto, which is not built with it.
 */
#include <sanitizer/msan_interface.h>
#include <unistd.h>

#include "check.h"

const struct check check = {.reaches_provider = false};

/* Its first report ends the process, with status 1. */
bool passes(workload *work, const struct subject *subject)
{
    pid_t child = fork();
    if (child == 0) {
        trial = 2;
        work(subject);
        _exit(0);
    }
    return child_passed(child);
}

void mark_secret(void *bytes, size_t len)
{
    __msan_poison(bytes, len);
}

void mark_public(void *bytes, size_t len)
{
    __msan_unpoison(bytes, len);
}

bool seems_secret(const void *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if (__msan_test_shadow((const uint8_t *)bytes + i, 1) < 0)
            return false;
    return true;
}
