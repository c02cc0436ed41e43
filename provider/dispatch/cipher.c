#include "dispatch/cipher.h"

#include "dispatch/slots.h"

static const struct mode_dispatch *const modes[MODE_COUNT] = {
    [MODE_ECB] = &ecb_cbc_dispatch,
    [MODE_CBC] = &ecb_cbc_dispatch,
    [MODE_CTS] = &cts_dispatch,
    [MODE_CFB] = &feedback_dispatch,
    [MODE_CFB1] = &feedback_dispatch,
    [MODE_CFB8] = &feedback_dispatch,
    [MODE_OFB] = &feedback_dispatch,
    [MODE_CTR] = &ctr_dispatch,
    [MODE_XTS] = &xts_dispatch,
    [MODE_GCM] = &gcm_dispatch,
    [MODE_CCM] = &ccm_dispatch,
    [MODE_OCB] = &ocb_dispatch,
    [MODE_SIV] = &siv_dispatch,
    [MODE_GCM_SIV] = &gcm_siv_dispatch,
    [MODE_WRAP] = &wrap_dispatch,
    [MODE_WRAP_PAD] = &wrap_dispatch,
    [MODE_WRAP_INV] = &wrap_dispatch,
    [MODE_WRAP_PAD_INV] = &wrap_dispatch,
    [MODE_DES3_WRAP] = &des3_wrap_dispatch,
    [MODE_TRIVIUM] = &trivium_dispatch,
};

OUT_OF_LINE void *new_context(struct provider *provider, size_t slot)
{
    const struct cipher_row *row = &cipher_catalogue[slot];
    struct cipher *cipher;
    outcome(&provider->host, cipher_new(&cipher, row, modes[row->mode]->rules, &provider->host));
    return cipher;
}

static void *copy_context(void *context)
{
    struct cipher *original = context, *copy;
    outcome(original->host, cipher_copy(&copy, original));
    return copy;
}

static void free_context(void *context)
{
    cipher_free(context);
}

int any_get_params(void *context, OSSL_PARAM params[])
{
    struct cipher *cipher = context;
    refusal reason = NULL;
    for (OSSL_PARAM *param = params; !reason && param && param->key; param++)
        reason = modes[cipher->row->mode]->get_param(cipher, param);
    return outcome(cipher->host, reason);
}

int any_set_params(void *context, const OSSL_PARAM params[])
{
    struct cipher *cipher = context;
    refusal reason = NULL;
    for (const OSSL_PARAM *param = params; !reason && param && param->key; param++)
        reason = modes[cipher->row->mode]->set_param(cipher, param);
    return outcome(cipher->host, reason);
}

refusal confirm_key_len(struct cipher *cipher, size_t len)
{
    return len == cipher->key_len ? NULL : &reason_key_length;
}

refusal confirm_key_len_quietly(struct cipher *cipher, size_t len)
{
    return quietly(confirm_key_len(cipher, len));
}

/* As with the default provider, a bad parameter fails an init that has already taken its key. */
INLINE int init(struct cipher *cipher, bool encrypting, const uint8_t *key, size_t key_len,
                const uint8_t *iv, size_t iv_len, const OSSL_PARAM params[])
{
    if (UNLIKELY(key && key_len != cipher->key_len))
        return report(cipher->host, &reason_key_length);
    if (!outcome(cipher->host, cipher->rules->init(cipher, encrypting, key, iv, iv_len)))
        return 0;
    return LIKELY(!params) || any_set_params(cipher, params);
}

int any_encrypt_init(void *context, const uint8_t *key, size_t key_len, const uint8_t *iv,
                     size_t iv_len, const OSSL_PARAM params[])
{
    return init(context, true, key, key_len, iv, iv_len, params);
}

int any_decrypt_init(void *context, const uint8_t *key, size_t key_len, const uint8_t *iv,
                     size_t iv_len, const OSSL_PARAM params[])
{
    return init(context, false, key, key_len, iv, iv_len, params);
}

int any_update(void *context, uint8_t *out, size_t *out_len, size_t room, const uint8_t *in,
               size_t len)
{
    struct cipher *cipher = context;
    refusal reason = cipher->rules->update(cipher, out, out_len, room, in, len);
    return counted(cipher, in ? len : 0, reason);
}

int any_final(void *context, uint8_t *out, size_t *out_len, size_t room)
{
    struct cipher *cipher = context;
    refusal reason = cipher->rules->final(cipher, out, out_len, room);
    return outcome(cipher->host, reason);
}

static int unbuffered(void *context, uint8_t *out, size_t *out_len, size_t room, const uint8_t *in,
                      size_t len)
{
    struct cipher *cipher = context;
    refusal reason = cipher->rules->unbuffered(cipher, out, out_len, room, in, len);
    return counted(cipher, in ? len : 0, reason);
}

static const OSSL_PARAM *gettable_constants(void *provider)
{
    (void)provider;
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_MODE, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_AEAD, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_CUSTOM_IV, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_CTS, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_HAS_RAND_KEY, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_TLS1_MULTIBLOCK, NULL),
        OSSL_PARAM_int("encrypt-then-mac", NULL),
        OSSL_PARAM_END,
    };
    return gettable;
}

OUT_OF_LINE int get_constants(OSSL_PARAM params[], size_t slot)
{
    const struct cipher_row *row = &cipher_catalogue[slot];
    const struct mode_facts *mode = &mode_facts[row->mode];
    const size_t values[] = {
        mode->evp_mode,
        row->key_len,
        evp_iv_len(row),
        evp_block_bytes(row),
        mode->is_aead,
        mode->has_custom_iv,
        mode->steals_ciphertext,
        row->primitive->has_parity,
        false,
        false,
    };
    return params_write_constants(params, gettable_constants(NULL), values);
}

OUT_OF_LINE const OSSL_PARAM *known_params(size_t slot, bool settable)
{
    const struct cipher_row *row = &cipher_catalogue[slot];
    return (settable ? modes[row->mode]->settable : modes[row->mode]->gettable)(row);
}

#define SLOT_FUNCTIONS(slot)                                                \
    static void *new_##slot(void *provider)                                 \
    {                                                                       \
        return new_context(provider, slot);                                 \
    }                                                                       \
    static int constants_##slot(OSSL_PARAM params[])                        \
    {                                                                       \
        return get_constants(params, slot);                                 \
    }                                                                       \
    static const OSSL_PARAM *gettable_##slot(void *context, void *provider) \
    {                                                                       \
        (void)context, (void)provider;                                      \
        return known_params(slot, false);                                   \
    }                                                                       \
    static const OSSL_PARAM *settable_##slot(void *context, void *provider) \
    {                                                                       \
        (void)context, (void)provider;                                      \
        return known_params(slot, true);                                    \
    }
#define SLOT_ROW(slot) {new_##slot, constants_##slot, gettable_##slot, settable_##slot},

EACH_OF_128_SLOTS(SLOT_FUNCTIONS)

static const struct {
    OSSL_FUNC_cipher_newctx_fn *new_context;
    OSSL_FUNC_cipher_get_params_fn *constants;
    OSSL_FUNC_cipher_gettable_ctx_params_fn *gettable, *settable;
} slots[] = {EACH_OF_128_SLOTS(SLOT_ROW)};

_Static_assert(COUNT_OF(slots) == MAX_CIPHERS, "a slot for each row that the catalogue may have");

void make_cipher_table(OSSL_DISPATCH table[MAX_FUNCTIONS], size_t slot)
{
    const struct mode_dispatch *mode = modes[cipher_catalogue[slot].mode];
    const OSSL_DISPATCH general[] = {
        DISPATCH(OSSL_FUNC_CIPHER_NEWCTX, cipher_newctx, slots[slot].new_context),
        DISPATCH(OSSL_FUNC_CIPHER_DUPCTX, cipher_dupctx, copy_context),
        DISPATCH(OSSL_FUNC_CIPHER_FREECTX, cipher_freectx, free_context),
        DISPATCH(OSSL_FUNC_CIPHER_ENCRYPT_INIT, cipher_encrypt_init, any_encrypt_init),
        DISPATCH(OSSL_FUNC_CIPHER_DECRYPT_INIT, cipher_decrypt_init, any_decrypt_init),
        DISPATCH(OSSL_FUNC_CIPHER_UPDATE, cipher_update, any_update),
        DISPATCH(OSSL_FUNC_CIPHER_FINAL, cipher_final, any_final),
        DISPATCH(OSSL_FUNC_CIPHER_GET_PARAMS, cipher_get_params, slots[slot].constants),
        DISPATCH(OSSL_FUNC_CIPHER_GETTABLE_PARAMS, cipher_gettable_params, gettable_constants),
        DISPATCH(OSSL_FUNC_CIPHER_GET_CTX_PARAMS, cipher_get_ctx_params, any_get_params),
        DISPATCH(OSSL_FUNC_CIPHER_SET_CTX_PARAMS, cipher_set_ctx_params, any_set_params),
        DISPATCH(OSSL_FUNC_CIPHER_GETTABLE_CTX_PARAMS, cipher_gettable_ctx_params,
                 slots[slot].gettable),
        DISPATCH(OSSL_FUNC_CIPHER_SETTABLE_CTX_PARAMS, cipher_settable_ctx_params,
                 slots[slot].settable),
        /* An id of 0 ends the table here. */
        DISPATCH(mode->rules->unbuffered ? OSSL_FUNC_CIPHER_CIPHER : 0, cipher_cipher, unbuffered),
        {0},
    };
    _Static_assert(COUNT_OF(general) <= MAX_FUNCTIONS, "the table must fit");
    copy_table(table, general, mode->shortcuts);
}
