#include <openssl/proverr.h>
#include <stdlib.h>

#include "dispatch/digests.h"
#include "shorthash/shorthash.h"

#define AREION_MD SHORTHASH_COUNT /* In place of an enum shorthash. */

static const struct reason reason_not_32_bytes =
    REASON(PROV_R_INVALID_INPUT_LENGTH,
           "this hash takes exactly 32 bytes: use -bytes 32 with openssl speed, "
           "and AREION-MD for files");
static const struct reason reason_not_64_bytes =
    REASON(PROV_R_INVALID_INPUT_LENGTH,
           "this hash takes exactly 64 bytes: use -bytes 64 with openssl speed, "
           "and AREION-MD for files");
static const struct reason reason_message_too_long = REASON(
    PROV_R_INVALID_INPUT_LENGTH, "AREION-MD takes less than 512 MiB: its length field has 32 bits");

struct short_digest {
    union {
        uint8_t input[SHORTHASH_MAX_INPUT];
        struct areion_md md;
    };
    struct host *host;
    const struct shorthash_ops *ops;
    uint8_t hash, input_len;
    bool running, too_long;
};

static void *new_context(struct provider *provider, enum digest digest, enum shorthash hash)
{
    const struct shorthash_ops *ops = digest_ops(&provider->host, digest);
    struct short_digest *self = ops ? digest_allocate(&provider->host, sizeof *self) : NULL;
    if (self) {
        self->host = &provider->host;
        self->ops = ops;
        self->hash = hash;
        self->running = false;
    }
    return self;
}

static void copy_into(void *to, void *from)
{
    copy_secret(to, from, sizeof(struct short_digest));
}

static void *copy_context(void *context)
{
    struct short_digest *self = context;
    struct short_digest *copy = digest_allocate(self->host, sizeof *copy);
    if (copy)
        copy_into(copy, self);
    return copy;
}

static void free_context(void *context)
{
    if (context)
        wipe_small(context, sizeof(struct short_digest));
    free(context);
}

static int start(void *context, const OSSL_PARAM params[])
{
    (void)params;
    struct short_digest *self = context;
    self->input_len = 0;
    self->running = true;
    self->too_long = false;
    if (self->hash == AREION_MD)
        areion_md_init(&self->md, self->ops);
    return 1;
}

static bool add_input(struct short_digest *self, const uint8_t *data, size_t len)
{
    if (len > shorthash_input_bytes(self->hash) - self->input_len)
        return false;
    for (size_t at = 0; at < len; at += LANE_BYTES) {
        size_t part = min_size(len - at, LANE_BYTES);
        block_store_partial(self->input + self->input_len + at, block_load_partial(data + at, part),
                            part);
    }
    self->input_len += (uint8_t)len;
    clear_registers();
    return true;
}

/* The final call reports too much input: `openssl dgst` takes a failed update for bad I/O. */
static int update(void *context, const uint8_t *data, size_t len)
{
    struct short_digest *self = context;
    if (UNLIKELY(!self->running || (len && !data)))
        return report(self->host, self->running ? &reason_no_buffer : &reason_digest_finished);
    if (!(self->hash == AREION_MD ? areion_md_update(&self->md, data, len)
                                  : add_input(self, data, len)))
        self->too_long = true;
    return 1;
}

static refusal check_length(const struct short_digest *self)
{
    if (self->hash == AREION_MD)
        return self->too_long ? &reason_message_too_long : NULL;
    size_t wanted = shorthash_input_bytes(self->hash);
    if (!self->too_long && self->input_len == wanted)
        return NULL;
    return wanted == 32 ? &reason_not_32_bytes : &reason_not_64_bytes;
}

static int final(void *context, uint8_t *digest, size_t *len, size_t room)
{
    struct short_digest *self = context;
    refusal reason = self->running ? check_length(self) : &reason_digest_finished;
    if (!reason && (!digest || room < SHORTHASH_DIGEST_BYTES))
        reason = digest ? &reason_short_output : &reason_no_buffer;
    if (UNLIKELY(reason))
        return report(self->host, reason);

    self->running = false;
    *len = SHORTHASH_DIGEST_BYTES;
    if (self->hash == AREION_MD)
        areion_md_final(&self->md, digest);
    else
        self->ops->hash[self->hash](self->input, digest);
    return 1;
}

#define SHORT_DIGEST(name, hash)                                                                  \
    static void *name##_new(void *provider)                                                       \
    {                                                                                             \
        return new_context(provider, DIGEST_##hash, hash);                                        \
    }                                                                                             \
    static int name##_constants(OSSL_PARAM params[])                                              \
    {                                                                                             \
        return digest_get_constants(params, shorthash_input_bytes(hash), SHORTHASH_DIGEST_BYTES); \
    }                                                                                             \
    const OSSL_DISPATCH name##_functions[] = {                                                    \
        DISPATCH(OSSL_FUNC_DIGEST_NEWCTX, digest_newctx, name##_new),                             \
        DISPATCH(OSSL_FUNC_DIGEST_INIT, digest_init, start),                                      \
        DISPATCH(OSSL_FUNC_DIGEST_GET_PARAMS, digest_get_params, name##_constants),               \
        COMMON_DIGEST_ROWS,                                                                       \
        {0},                                                                                      \
    }

SHORT_DIGEST(areion256_dm, AREION256_DM);
SHORT_DIGEST(areion512_dm, AREION512_DM);
SHORT_DIGEST(areion_md, AREION_MD);
SHORT_DIGEST(simpira256_dm, SIMPIRA256_DM);
SHORT_DIGEST(areion_sha256, AREION_SHA256);
SHORT_DIGEST(simpira_sha256, SIMPIRA_SHA256);
