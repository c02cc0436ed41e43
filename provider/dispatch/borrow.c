#include "dispatch/borrow.h"

#include "dispatch/provider.h"
#include "dispatch/slots.h"

enum { KEY_FREE = 1, KEY_IMPORT = 2, KEY_EXPORT = 3, KEY_IMPORT_SETTABLE = 6 };

typedef void *key_import_fn(void *provider, int selection, const OSSL_PARAM params[]);
typedef const OSSL_PARAM *key_settable_fn(void *provider);

static void (*stock_function(struct provider *provider, int operation, size_t index, int id))(void)
{
    return find_function(stock_algorithms(provider, operation)[index].implementation, id)->function;
}

OUT_OF_LINE void *new_cipher(struct provider *provider, size_t index)
{
    OSSL_FUNC_cipher_newctx_fn *new_context = (OSSL_FUNC_cipher_newctx_fn *)stock_function(
        provider, OSSL_OP_CIPHER, index, OSSL_FUNC_CIPHER_NEWCTX);
    return new_context(stock_context(provider));
}

#define CIPHER_FUNCTION(slot)                      \
    static void *new_cipher_##slot(void *provider) \
    {                                              \
        return new_cipher(provider, slot);         \
    }
#define CIPHER_ROW(slot) new_cipher_##slot,

EACH_OF_256_SLOTS(CIPHER_FUNCTION)

/* Its lists of parameters take the provider as well, but make no use of it. */
bool borrow_cipher(OSSL_DISPATCH table[MAX_FUNCTIONS], const OSSL_ALGORITHM *stock, size_t index)
{
    static OSSL_FUNC_cipher_newctx_fn *const slots[] = {EACH_OF_256_SLOTS(CIPHER_ROW)};
    if (index >= COUNT_OF(slots))
        return false;
    const OSSL_DISPATCH overrides[] = {
        DISPATCH(OSSL_FUNC_CIPHER_NEWCTX, cipher_newctx, slots[index]), {0}};
    return copy_table(table, stock[index].implementation, overrides);
}

OUT_OF_LINE void *import_key(struct provider *provider, size_t index, int selection,
                             const OSSL_PARAM params[])
{
    key_import_fn *import =
        (key_import_fn *)stock_function(provider, OPERATION_SKEYMGMT, index, KEY_IMPORT);
    return import(stock_context(provider), selection, params);
}

OUT_OF_LINE const OSSL_PARAM *key_settable(struct provider *provider, size_t index)
{
    key_settable_fn *settable =
        (key_settable_fn *)stock_function(provider, OPERATION_SKEYMGMT, index, KEY_IMPORT_SETTABLE);
    return settable(stock_context(provider));
}

#define KEY_FUNCTIONS(slot)                                                                  \
    static void *import_key_##slot(void *provider, int selection, const OSSL_PARAM params[]) \
    {                                                                                        \
        return import_key(provider, slot, selection, params);                                \
    }                                                                                        \
    static const OSSL_PARAM *key_settable_##slot(void *provider)                             \
    {                                                                                        \
        return key_settable(provider, slot);                                                 \
    }
#define KEY_ROW(slot) {import_key_##slot, key_settable_##slot},

SIXTEEN_SLOTS(KEY_FUNCTIONS, 0x0)

bool borrow_key_manager(OSSL_DISPATCH table[MAX_FUNCTIONS], const OSSL_ALGORITHM *stock,
                        size_t index)
{
    static const struct {
        key_import_fn *import;
        key_settable_fn *settable;
    } slots[] = {SIXTEEN_SLOTS(KEY_ROW, 0x0)};
    if (index >= COUNT_OF(slots))
        return false;

    /* Any other function that a later release adds might take the provider, so it is left out. */
    for (const OSSL_DISPATCH *row = stock[index].implementation; row->function_id; row++) {
        if (row->function_id == KEY_IMPORT)
            *table++ = (OSSL_DISPATCH){KEY_IMPORT, (void (*)(void))slots[index].import};
        else if (row->function_id == KEY_IMPORT_SETTABLE)
            *table++ = (OSSL_DISPATCH){KEY_IMPORT_SETTABLE, (void (*)(void))slots[index].settable};
        else if (row->function_id == KEY_FREE || row->function_id == KEY_EXPORT)
            *table++ = *row;
    }
    *table = (OSSL_DISPATCH){0};
    return true;
}
