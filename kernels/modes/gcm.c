#include "modes/gcm.h"

#include "vec/registers.h"

size_t gcm_size(const struct gcm_kernels *kernels)
{
    return sizeof(struct gcm) +
           (kernels->fused ? kernels->fused->key_state_bytes : gcm_separate_size(kernels));
}

void gcm_init(struct gcm *gcm, const struct gcm_kernels *kernels)
{
    *gcm = (struct gcm){.ops = kernels->fused ? kernels->fused : &gcm_separate};
    if (!kernels->fused)
        gcm_separate_init(gcm->state, kernels);
}

/* J0 for an IV of any other length than 12 is the GHASH of it and its length. */
void gcm_hash_iv(struct gcm *gcm, const uint8_t *iv, size_t iv_len)
{
    gcm_clear_message(&gcm->message);
    gcm->ops->hash_iv(gcm->state, &gcm->message, iv, iv_len);
}

/* How many of `len` bytes belong to the open block, when `total` have gone before. */
static size_t open_block_share(uint64_t total, size_t len)
{
    return min_size(len, -total % GCM_BLOCK_BYTES);
}

enum gcm_result gcm_add_any_aad(struct gcm *gcm, const uint8_t *aad, size_t len)
{
    struct gcm_message *message = &gcm->message;
    if (len == 0)
        return GCM_OK;
    if (message->data_len > 0)
        return GCM_AAD_AFTER_DATA;
    if (len > GCM_MAX_AAD_BYTES - message->aad_len)
        return GCM_TOO_LONG;

    uint8_t *open = message->hash + message->aad_len % GCM_BLOCK_BYTES;
    size_t head = open_block_share(message->aad_len, len);
    xor_bytes(open, open, aad, head);
    message->aad_len += len;
    if (head < len)
        gcm->ops->absorb(gcm->state, message, aad + head, len - head);
    else
        clear_registers();
    return GCM_OK;
}

/* An earlier call left a block unfinished, and these bytes go on with it. */
void gcm_resume_block(struct gcm *gcm, const uint8_t *in, uint8_t *out, size_t len, bool encrypting)
{
    struct gcm_message *message = &gcm->message;
    size_t used = message->data_len % GCM_BLOCK_BYTES, head = open_block_share(used, len);
    uint8_t *open = message->hash + used;
    if (!encrypting)
        xor_bytes(open, open, in, head);
    xor_bytes(out, in, message->keystream + used, head);
    if (encrypting)
        xor_bytes(open, open, out, head);
    message->data_len += head;
    clear_registers();
    gcm_crypt(gcm, in + head, out + head, len - head, encrypting);
}
