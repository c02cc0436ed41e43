#include "common/cipher.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

#include "base/secret_memory.h"

static size_t context_bytes(const struct cipher_mode *mode, size_t inner_bytes)
{
    return round_up(mode->own_bytes, CACHE_LINE) + inner_bytes;
}

/* Aligning by hand is several times faster than glibc's aligned_alloc(). */
static struct cipher *allocate(size_t len, uint8_t *padding)
{
    uint8_t *memory = malloc(CACHE_LINE - 1 + len);
    *padding = -(uintptr_t)memory % CACHE_LINE;
    return memory ? (struct cipher *)(memory + *padding) : NULL;
}

enum reason cipher_new(struct cipher **made, const struct cipher_mode *mode, size_t key_len,
                       const struct picks *picks, const void *owner)
{
    *made = NULL;
    size_t inner_bytes = mode->inner_bytes(picks);
    if (inner_bytes == 0)
        return REASON_NO_KERNEL;
    uint8_t padding;
    struct cipher *cipher = *made = allocate(context_bytes(mode, inner_bytes), &padding);
    if (!cipher)
        return REASON_NO_MEMORY;

    memset(cipher, 0, mode->own_bytes);
    cipher->padding = padding;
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
    size_t len = context_bytes(original->mode, original->inner_bytes);
    uint8_t padding;
    struct cipher *copy = *made = allocate(len, &padding);
    if (!copy)
        return REASON_NO_MEMORY;
    copy_secret(copy, original, len);
    copy->padding = padding;
    return REASON_NONE;
}

void cipher_free(struct cipher *cipher)
{
    if (!cipher)
        return;
    void *memory = (uint8_t *)cipher - cipher->padding;
    wipe(cipher, context_bytes(cipher->mode, cipher->inner_bytes));
    free(memory);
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
