#include "engine/engine.h"

#include "rules/counting.h"
#include "rules/ssl3_hash.h"

static int start(EVP_MD_CTX *context, enum digest digest,
                 void (*init)(struct sha *, const struct sha_ops *))
{
    const void *ops;
    if (!engine_outcome(need_ops(&engine_host, digest_catalogue[digest].primitive->family, &ops)))
        return 0;
    note_digest(digest);
    init(EVP_MD_CTX_get0_md_data(context), ops);
    return 1;
}

static int sha1_start(EVP_MD_CTX *context)
{
    return start(context, DIGEST_SHA1, sha1_init);
}

static int sha224_start(EVP_MD_CTX *context)
{
    return start(context, DIGEST_SHA224, sha224_init);
}

static int sha256_start(EVP_MD_CTX *context)
{
    return start(context, DIGEST_SHA256, sha256_init);
}

/* EVP wipes the state after the final call. Returns NULL from then on, having reported it. */
static struct sha *running(EVP_MD_CTX *context)
{
    struct sha *sha = EVP_MD_CTX_get0_md_data(context);
    return engine_outcome(sha && sha->ops ? NULL : &reason_digest_finished) ? sha : NULL;
}

static int update(EVP_MD_CTX *context, const void *data, size_t len)
{
    struct sha *sha = running(context);
    if (sha)
        sha_update(sha, data, len);
    return sha != NULL;
}

static int final(EVP_MD_CTX *context, uint8_t *digest)
{
    struct sha *sha = running(context);
    if (sha)
        sha_final(sha, digest);
    return sha != NULL;
}

static int sha1_control(EVP_MD_CTX *context, int command, int len, void *secret)
{
    if (command != EVP_CTRL_SSL3_MASTER_SECRET)
        return -2;
    struct sha *sha = running(context);
    return sha && secret && engine_outcome(sha1_add_ssl3_secret(sha, secret, (size_t)len));
}

static const struct {
    int nid, signature_nid, bytes;
    int (*start)(EVP_MD_CTX *context);
    int (*control)(EVP_MD_CTX *context, int command, int len, void *data);
} digests[] = {
    {NID_sha1, NID_sha1WithRSAEncryption, SHA1_BYTES, sha1_start, sha1_control},
    {NID_sha224, NID_sha224WithRSAEncryption, SHA224_BYTES, sha224_start, NULL},
    {NID_sha256, NID_sha256WithRSAEncryption, SHA256_BYTES, sha256_start, NULL},
};

static EVP_MD *methods[COUNT_OF(digests)];
static int listed[COUNT_OF(digests)], listed_count;

bool make_digests(void)
{
    for (size_t i = 0; i < COUNT_OF(digests); i++) {
        EVP_MD *method = methods[i] = EVP_MD_meth_new(digests[i].nid, digests[i].signature_nid);
        if (!method || !EVP_MD_meth_set_result_size(method, digests[i].bytes) ||
            !EVP_MD_meth_set_input_blocksize(method, SHA_BLOCK_BYTES) ||
            !EVP_MD_meth_set_app_datasize(method, sizeof(struct sha)) ||
            !EVP_MD_meth_set_flags(method, EVP_MD_FLAG_DIGALGID_ABSENT) ||
            !EVP_MD_meth_set_init(method, digests[i].start) ||
            !EVP_MD_meth_set_update(method, update) || !EVP_MD_meth_set_final(method, final) ||
            !EVP_MD_meth_set_ctrl(method, digests[i].control))
            return false;
    }
    return true;
}

void list_digests(void)
{
    for (size_t i = 0; i < COUNT_OF(digests); i++)
        listed[i] = digests[i].nid;
    listed_count = digest_is_usual(&digest_catalogue[DIGEST_SHA256], engine_host.features)
                       ? COUNT_OF(digests)
                       : 0;
}

int find_digest(ENGINE *engine, const EVP_MD **digest, const int **nids, int nid)
{
    (void)engine;
    if (!digest) {
        *nids = listed;
        return listed_count;
    }
    *digest = NULL;
    for (size_t i = 0; i < COUNT_OF(digests); i++)
        if (digests[i].nid == nid)
            *digest = methods[i];
    return *digest != NULL;
}

void free_digests(void)
{
    for (size_t i = 0; i < COUNT_OF(digests); i++) {
        EVP_MD_meth_free(methods[i]);
        methods[i] = NULL;
    }
}
