#include "common/cipher.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

#include "base/secret_memory.h"

/* Aligning by hand is several times faster than glibc's aligned_alloc(). */
static struct cipher *allocate(const struct cipher_mode *mode, size_t inner_bytes)
{
    return malloc(mode->own_bytes + CACHE_LINE - 1 + inner_bytes);
}

enum reason cipher_new(struct cipher **made, const struct cipher_mode *mode, size_t key_len,
                       const struct picks *picks, const void *owner)
{
    *made = NULL;
    size_t inner_bytes = mode->inner_bytes(picks);
    if (inner_bytes == 0)
        return REASON_NO_KERNEL;
    struct cipher *cipher = *made = allocate(mode, inner_bytes);
    if (!cipher)
        return REASON_NO_MEMORY;

    memset(cipher, 0, mode->own_bytes);
    cipher->mode = mode;
    cipher->owner = owner;
    cipher->inner_bytes = (uint16_t)inner_bytes;
    cipher->key_len = (uint8_t)key_len;
    cipher->iv_len = (uint8_t)mode->iv_len;
    mode->setup(cipher, picks);
    return REASON_NONE;
}

enum reason cipher_copy(struct cipher **made, const struct cipher *original)
{
    size_t own_bytes = original->mode->own_bytes;
    struct cipher *copy = *made = allocate(original->mode, original->inner_bytes);
    if (!copy)
        return REASON_NO_MEMORY;
    copy_secret(copy, original, own_bytes);
    copy_secret(cipher_inner(copy, own_bytes), cipher_inner(original, own_bytes),
                original->inner_bytes);
    return REASON_NONE;
}

void cipher_free(struct cipher *cipher)
{
    if (!cipher)
        return;
    wipe(cipher, cipher->mode->own_bytes + CACHE_LINE - 1 + cipher->inner_bytes);
    free(cipher);
}

/* Not OpenSSL's generator, which may itself be running on this provider. */
enum reason fill_random(uint8_t *bytes, size_t len)
{
    ssize_t got;
    do
        got = getrandom(bytes, len, 0);
    while (got < 0 && errno == EINTR);
    return got == (ssize_t)len ? REASON_NONE : REASON_NO_RANDOM;
}
