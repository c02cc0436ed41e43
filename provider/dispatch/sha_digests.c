#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/proverr.h>
#include <stdlib.h>

#include "dispatch/digests.h"
#include "dispatch/params.h"
#include "rules/ssl3_hash.h"
#include "sha/sha.h"

struct sha_digest {
    struct sha sha;
    struct host *host;
    bool running;
};

static const struct reason reason_digest_state =
    REASON(PROV_R_INVALID_DATA, "not a serialised state of this digest");

static void *new_context(struct provider *provider, enum digest digest)
{
    const struct sha_ops *ops = digest_ops(&provider->host, digest);
    struct sha_digest *self = ops ? digest_allocate(&provider->host, sizeof *self) : NULL;
    if (self) {
        self->sha.ops = ops;
        self->host = &provider->host;
        self->running = false;
    }
    return self;
}

static void *sha1_new(void *provider)
{
    return new_context(provider, DIGEST_SHA1);
}

static void *sha224_new(void *provider)
{
    return new_context(provider, DIGEST_SHA224);
}

static void *sha256_new(void *provider)
{
    return new_context(provider, DIGEST_SHA256);
}

static void copy_into(void *to, void *from)
{
    copy_secret(to, from, sizeof(struct sha_digest)); /* HMAC's states are as good as its key. */
}

static void *copy_context(void *context)
{
    struct sha_digest *self = context;
    struct sha_digest *copy = digest_allocate(self->host, sizeof *copy);
    if (copy)
        copy_into(copy, self);
    return copy;
}

static void free_context(void *context)
{
    if (context)
        wipe_small(context, sizeof(struct sha_digest));
    free(context);
}

INLINE int start(struct sha_digest *self, void (*init)(struct sha *, const struct sha_ops *))
{
    self->running = true;
    init(&self->sha, self->sha.ops);
    return 1;
}

static int update(void *context, const uint8_t *data, size_t len)
{
    struct sha_digest *self = context;
    if (UNLIKELY(!self->running || (len && !data)))
        return report(self->host, self->running ? &reason_no_buffer : &reason_digest_finished);
    sha_update(&self->sha, data, len);
    return 1;
}

static int final(void *context, uint8_t *digest, size_t *len, size_t room)
{
    struct sha_digest *self = context;
    if (UNLIKELY(!self->running))
        return report(self->host, &reason_digest_finished);
    if (UNLIKELY(!digest || room < self->sha.digest_len))
        return report(self->host, digest ? &reason_short_output : &reason_no_buffer);
    self->running = false;
    *len = self->sha.digest_len;
    sha_final(&self->sha, digest);
    return 1;
}

static refusal add_ssl3_secret(struct sha_digest *self, const OSSL_PARAM *secret)
{
    if (!param_holds_octets(secret))
        return &reason_param_unreadable;
    if (!self->running)
        return &reason_digest_finished;
    return sha1_add_ssl3_secret(&self->sha, secret->data, secret->data_size);
}

static int sha1_set_params(void *context, const OSSL_PARAM params[])
{
    struct sha_digest *self = context;
    for (const OSSL_PARAM *param = params; param && param->key; param++)
        if (param_is(param, OSSL_DIGEST_PARAM_SSL3_MS))
            return outcome(self->host, add_ssl3_secret(self, param));
    return 1;
}

static const OSSL_PARAM *sha1_settable(void *context, void *provider)
{
    (void)context, (void)provider;
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_octet_string(OSSL_DIGEST_PARAM_SSL3_MS, NULL, 0),
        OSSL_PARAM_END,
    };
    return settable;
}

static int sha1_start(void *context, const OSSL_PARAM params[])
{
    return start(context, sha1_init) && (!params || sha1_set_params(context, params));
}

static int sha224_start(void *context, const OSSL_PARAM params[])
{
    (void)params;
    return start(context, sha224_init);
}

static int sha256_start(void *context, const OSSL_PARAM params[])
{
    (void)params;
    return start(context, sha256_init);
}

/* The default provider's format from OpenSSL 4.0. Numbers are little-endian. */
struct saved_sha2 {
    uint8_t magic[8], digest_len[4], buffered[4], h[8][4], bits[8], buffer[SHA_BLOCK_BYTES];
};

static const char saved_magic[] = "SHA256v1";

static int serialize(void *context, uint8_t *out, size_t *len)
{
    struct sha_digest *self = context;
    struct saved_sha2 *saved = (struct saved_sha2 *)out;
    if (!self->running)
        return report(self->host, &reason_digest_finished);
    if (!out && !len)
        return report(self->host, &reason_no_buffer);
    if (out && len && *len < sizeof *saved)
        return report(self->host, &reason_short_output);
    if (len)
        *len = sizeof *saved;
    if (!out)
        return 1;

    const struct sha_input *input = sha_input_of(&self->sha);
    size_t buffered = sha_bytes_in(input) % SHA_BLOCK_BYTES;
    memcpy(saved->magic, saved_magic, sizeof saved->magic);
    store_le32(saved->digest_len, self->sha.digest_len);
    store_le32(saved->buffered, (uint32_t)buffered);
    for (size_t i = 0; i < COUNT_OF(saved->h); i++)
        store_le32(saved->h[i], self->sha.h[i]);
    store_le64(saved->bits, 8 * sha_bytes_in(input));
    for (size_t i = 0; i < SHA_BLOCK_BYTES; i++)
        saved->buffer[i] = i < buffered ? input->buffer[i] : 0;
    clear_registers();
    return 1;
}

static int deserialize(struct sha_digest *self, const uint8_t *in, size_t len, size_t digest_len)
{
    const struct saved_sha2 *saved = (const struct saved_sha2 *)in;
    if (!in || len != sizeof *saved ||
        memcmp(saved->magic, saved_magic, sizeof saved->magic) != 0 ||
        load_le32(saved->digest_len) != digest_len ||
        load_le64(saved->bits) % (8 * SHA_BLOCK_BYTES) != 8 * (uint64_t)load_le32(saved->buffered))
        return report(self->host, &reason_digest_state);

    start(self, digest_len == SHA224_BYTES ? sha224_init : sha256_init);
    for (size_t i = 0; i < COUNT_OF(saved->h); i++)
        self->sha.h[i] = load_le32(saved->h[i]);
    sha_set_bytes_in(sha_input_of(&self->sha), load_le64(saved->bits) / 8);
    copy_secret(sha_input_of(&self->sha)->buffer, saved->buffer, SHA_BLOCK_BYTES);
    return 1;
}

static int sha224_deserialize(void *context, const uint8_t *in, size_t len)
{
    return deserialize(context, in, len, SHA224_BYTES);
}

static int sha256_deserialize(void *context, const uint8_t *in, size_t len)
{
    return deserialize(context, in, len, SHA256_BYTES);
}

#define SHA_DIGEST(name, digest_len, ...)                                           \
    static int name##_constants(OSSL_PARAM params[])                                \
    {                                                                               \
        return digest_get_constants(params, SHA_BLOCK_BYTES, digest_len);           \
    }                                                                               \
    const OSSL_DISPATCH name##_functions[] = {                                      \
        DISPATCH(OSSL_FUNC_DIGEST_NEWCTX, digest_newctx, name##_new),               \
        DISPATCH(OSSL_FUNC_DIGEST_INIT, digest_init, name##_start),                 \
        DISPATCH(OSSL_FUNC_DIGEST_GET_PARAMS, digest_get_params, name##_constants), \
        COMMON_DIGEST_ROWS,                                                         \
        __VA_ARGS__,                                                                \
        {0},                                                                        \
    }

SHA_DIGEST(sha1, SHA1_BYTES,
           DISPATCH(OSSL_FUNC_DIGEST_SET_CTX_PARAMS, digest_set_ctx_params, sha1_set_params),
           DISPATCH(OSSL_FUNC_DIGEST_SETTABLE_CTX_PARAMS, digest_settable_ctx_params,
                    sha1_settable));
SHA_DIGEST(sha224, SHA224_BYTES, {DIGEST_SERIALIZE, (void (*)(void))serialize},
           {DIGEST_DESERIALIZE, (void (*)(void))sha224_deserialize});
SHA_DIGEST(sha256, SHA256_BYTES, {DIGEST_SERIALIZE, (void (*)(void))serialize},
           {DIGEST_DESERIALIZE, (void (*)(void))sha256_deserialize});
