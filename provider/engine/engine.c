#include "engine/engine.h"

#include <openssl/err.h>
#include <openssl/rand.h>

static refusal fill_random(struct host *host, uint8_t *bytes, size_t len)
{
    (void)host;
    return RAND_bytes(bytes, (int)len) == 1 ? NULL : &reason_no_random;
}

struct host engine_host;

static char name[DESCRIPTION_BYTES];

int engine_outcome(refusal reason)
{
    if (LIKELY(!reason))
        return 1;
    if (is_reported(&engine_host, reason))
        ERR_raise_data(ERR_LIB_PROV, reason->code, "tranche: %s", reason->text);
    return 0;
}

/* The engine's name lists its kernels, so they are all picked at once. */
static bool pick_kernels(const char *disable)
{
    engine_host = (struct host){
        .features = cpu_usable(disable),
        .release = OPENSSL_RELEASE(OPENSSL_version_major(), OPENSSL_version_minor()),
        .fill_random = fill_random,
    };
    list_ciphers();
    list_digests();

    const size_t used = (size_t)snprintf(name, sizeof name, "Tranche %s (", TRANCHE_VERSION);
    if (!engine_outcome(
            describe_picks(name + used, sizeof name - used - 1, &engine_host, FAMILY_TRIVIUM)))
        return false;
    memcpy(name + strlen(name), ")", sizeof ")");
    return true;
}

enum { COMMAND_DISABLE = ENGINE_CMD_BASE };

static const ENGINE_CMD_DEFN commands[] = {
    {COMMAND_DISABLE, "disable", "CPU features not to use; give it before the engine is used",
     ENGINE_CMD_FLAG_STRING},
    {0},
};

static int control(ENGINE *engine, int command, long number, void *text, void (*function)(void))
{
    (void)engine, (void)number, (void)function;
    if (command != COMMAND_DISABLE)
        return 0;
    return pick_kernels(text);
}

static int release(ENGINE *engine)
{
    (void)engine;
    free_ciphers();
    free_digests();
    return 1;
}

/*
 * OpenSSL refuses to bind a module that is bound already, so one set of methods is enough. Without
 * the flag, the `openssl` command would make our ciphers the default whatever its config says.
 */
static int bind_to(ENGINE *engine, const char *id)
{
    (void)id;
    if (make_ciphers() && make_digests() && pick_kernels(NULL) &&
        ENGINE_set_id(engine, "tranche") && ENGINE_set_name(engine, name) &&
        ENGINE_set_flags(engine, ENGINE_FLAGS_NO_REGISTER_ALL) &&
        ENGINE_set_ciphers(engine, find_cipher) && ENGINE_set_digests(engine, find_digest) &&
        ENGINE_set_cmd_defns(engine, commands) && ENGINE_set_ctrl_function(engine, control) &&
        ENGINE_set_destroy_function(engine, release))
        return 1;
    release(engine);
    return 0;
}

#pragma GCC visibility push(default)
IMPLEMENT_DYNAMIC_CHECK_FN()
IMPLEMENT_DYNAMIC_BIND_FN(bind_to)
#pragma GCC visibility pop
