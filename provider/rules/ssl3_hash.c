#include "rules/ssl3_hash.h"

#include "base/secret.h"

enum { SECRET_BYTES = 48, PAD_BYTES = 40 };

static void add_secret_and_pad(struct sha *sha, const uint8_t *secret, uint8_t pad_byte)
{
    uint8_t pad[PAD_BYTES];
    memset(pad, pad_byte, sizeof pad);
    sha_update(sha, secret, SECRET_BYTES);
    sha_update(sha, pad, sizeof pad);
}

refusal sha1_add_ssl3_secret(struct sha *sha, const uint8_t *master_secret, size_t len)
{
    if (len != SECRET_BYTES)
        return &reason_param_unreadable;
    uint8_t inner[SHA1_BYTES];
    add_secret_and_pad(sha, master_secret, 0x36);
    sha_final(sha, inner);
    sha1_init(sha, sha->ops);
    add_secret_and_pad(sha, master_secret, 0x5c);
    sha_update(sha, inner, sizeof inner);
    wipe(inner, sizeof inner);
    return NULL;
}
