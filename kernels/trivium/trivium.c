#include "trivium/trivium.h"

bool trivium_init(struct trivium *stream, const struct trivium_ops *ops,
                  const uint8_t key[TRIVIUM_KEY_BYTES], const uint8_t *iv, size_t iv_len)
{
    if (!trivium_takes_iv_length(iv_len))
        return false;
    uint8_t full_iv[TRIVIUM_IV_BYTES] = {0};
    memcpy(full_iv + sizeof full_iv - iv_len, iv, iv_len); /* A short IV is padded in front. */
    stream->ops = ops;
    ops->start(&stream->state, key, full_iv);
    return true;
}

bool trivium_update(struct trivium *stream, uint8_t *out, const uint8_t *in, size_t len)
{
    if (len > TRIVIUM_MAX_BYTES - stream->state.position)
        return false;
    stream->ops->crypt(&stream->state, out, in, len);
    return true;
}

static bool gives_known_answers(const void *ops, struct scratch *scratch)
{
    (void)scratch;
    uint8_t text[253];
    known_input(text, sizeof text);
    struct trivium stream;
    trivium_init(&stream, ops, text, text + TRIVIUM_KEY_BYTES, TRIVIUM_IV_BYTES);
    trivium_update(&stream, text, text, 3);
    trivium_update(&stream, text + 3, text + 3, sizeof text - 3);
    return known_checksum(text, sizeof text) == 0x0354bf90f20a9fe3;
}

extern const struct trivium_ops trivium_vbmi2, trivium_scalar;

static const struct kernel kernels[] = {
#ifdef ON_X86
    {"vbmi2", CPU_AVX512 | CPU_VBMI2, &trivium_vbmi2},
#endif
    {"scalar", 0, &trivium_scalar},
};

const struct kernel_family trivium_family = {"trivium", kernels, COUNT_OF(kernels),
                                             gives_known_answers};
