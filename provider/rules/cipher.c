#include "rules/cipher.h"

#include <stdlib.h>

#include "base/secret_memory.h"

/* Aligning by hand is several times faster than glibc's aligned_alloc(). */
static struct cipher *allocate(size_t len, uint8_t *padding)
{
    uint8_t *memory = malloc(CACHE_LINE - 1 + len);
    *padding = -(uintptr_t)memory % CACHE_LINE;
    return memory ? (struct cipher *)(memory + *padding) : NULL;
}

static refusal pick_kernels(const struct cipher *head)
{
    refusal reason = need_ops(head->host, head->row->primitive->family, &(const void *){NULL});
    for (unsigned rest = head->rules->helpers; rest && !reason; rest &= rest - 1)
        reason = ensure_picked(head->host, (enum family)__builtin_ctz(rest));
    return reason;
}

refusal cipher_new(struct cipher **made, const struct cipher_row *row,
                   const struct cipher_rules *rules, struct host *host)
{
    *made = NULL;
    struct cipher head = {
        .rules = rules,
        .host = host,
        .row = row,
        .tally = tally_for(row),
        .key_len = row->key_len,
        .iv_len = (uint8_t)evp_iv_len(row),
    };
    refusal reason = pick_kernels(&head);
    if (reason)
        return reason;
    size_t inner_bytes = rules->inner_bytes(&head);
    if (inner_bytes == 0)
        return &reason_no_kernel;

    head.bytes = (uint32_t)(round_up(rules->own_bytes, CACHE_LINE) + inner_bytes);
    struct cipher *cipher = *made = allocate(head.bytes, &head.padding);
    if (!cipher)
        return &reason_no_memory;
    memset(cipher, 0, head.bytes);
    *cipher = head;
    rules->setup(cipher);
    return NULL;
}

refusal cipher_copy(struct cipher **made, const struct cipher *original)
{
    uint8_t padding;
    struct cipher *copy = *made = allocate(original->bytes, &padding);
    if (!copy)
        return &reason_no_memory;
    copy_secret(copy, original, original->bytes);
    copy->padding = padding;
    copy->tally = (struct tally){.slot = original->tally.slot};
    return NULL;
}

void cipher_free(struct cipher *cipher)
{
    if (!cipher)
        return;
    report_tally(&cipher->tally);
    void *memory = (uint8_t *)cipher - cipher->padding;
    wipe(cipher, cipher->bytes);
    free(memory);
}
