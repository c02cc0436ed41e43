#include "catalogue.h"

#include <openssl/evp.h>

#include "base/words.h"

enum { GCM_SIV_EVP_MODE = 0x10005 }; /* Named in OpenSSL's headers from 3.2. */

#define AEAD .is_aead = true, .has_custom_iv = true

const struct mode_facts mode_facts[MODE_COUNT] = {
    [MODE_ECB] = {"ecb", EVP_CIPH_ECB_MODE, ONE_BLOCK, 0, .spared_by = SPARED_BY_AES_OR_SHUFFLE},
    [MODE_CBC] = {"cbc", EVP_CIPH_CBC_MODE, ONE_BLOCK, ONE_BLOCK, .spared_by = SPARED_BY_AES},
    [MODE_CTS] = {"cts", EVP_CIPH_CBC_MODE, ONE_BLOCK, ONE_BLOCK, SPARED_BY_AES,
                  .steals_ciphertext = true},
    [MODE_CFB] = {"cfb", EVP_CIPH_CFB_MODE, 1, ONE_BLOCK, .spared_by = SPARED_BY_AES_OR_SHUFFLE},
    [MODE_CFB1] = {"cfb", EVP_CIPH_CFB_MODE, 1, ONE_BLOCK, .spared_by = SPARED_BY_AES_OR_SHUFFLE},
    [MODE_CFB8] = {"cfb", EVP_CIPH_CFB_MODE, 1, ONE_BLOCK, .spared_by = SPARED_BY_AES_OR_SHUFFLE},
    [MODE_OFB] = {"ofb", EVP_CIPH_OFB_MODE, 1, ONE_BLOCK, .spared_by = SPARED_BY_AES_OR_SHUFFLE},
    [MODE_CTR] = {"ctr", EVP_CIPH_CTR_MODE, 1, ONE_BLOCK, .spared_by = SPARED_BY_AES},
    [MODE_XTS] = {"xts", EVP_CIPH_XTS_MODE, 1, ONE_BLOCK, SPARED_BY_AES, .has_custom_iv = true},
    [MODE_GCM] = {"gcm", EVP_CIPH_GCM_MODE, 1, 12, SPARED_BY_AES_AND_CLMUL, AEAD},
    [MODE_CCM] = {"ccm", EVP_CIPH_CCM_MODE, 1, 12, SPARED_BY_AES_OR_SHUFFLE, AEAD},
    [MODE_OCB] = {"ocb", EVP_CIPH_OCB_MODE, ONE_BLOCK, 12, SPARED_BY_AES_OR_SHUFFLE, AEAD},
    [MODE_SIV] = {"siv", EVP_CIPH_SIV_MODE, 1, 0, SPARED_BY_AES, AEAD},
    [MODE_GCM_SIV] = {"gcm-siv", GCM_SIV_EVP_MODE, 1, 12, SPARED_BY_AES_AND_CLMUL, AEAD},
    [MODE_WRAP] = {"wrap", EVP_CIPH_WRAP_MODE, 8, 8, .has_custom_iv = true},
    [MODE_WRAP_PAD] = {"wrap", EVP_CIPH_WRAP_MODE, 8, 4, .has_custom_iv = true},
    [MODE_WRAP_INV] = {"wrap", EVP_CIPH_WRAP_MODE, 8, 8, .has_custom_iv = true,
                       .is_inverted = true},
    [MODE_WRAP_PAD_INV] = {"wrap", EVP_CIPH_WRAP_MODE, 8, 4, .has_custom_iv = true,
                           .is_inverted = true},
    [MODE_DES3_WRAP] = {"wrap", EVP_CIPH_WRAP_MODE, 8, 0, .has_custom_iv = true},
    [MODE_TRIVIUM] = {"trivium", EVP_CIPH_STREAM_CIPHER, 1, .iv_len = 10},
};

static const struct primitive aes = {"AES", "aes", FAMILY_AES, 16, true, .has_fused_gcm = true};
static const struct primitive aria = {"ARIA", "aria", FAMILY_ARIA, 16, .is_standard = true};
static const struct primitive camellia = {"Camellia", "camellia", FAMILY_CAMELLIA, 16,
                                          .is_standard = true};
static const struct primitive des = {"Triple-DES", "3des:triple-des:tdes:des", FAMILY_DES, 8,
                                     true,         .has_parity = true};
static const struct primitive sm4 = {"SM4", "sm4", FAMILY_SM4, 16, true, .has_gb_tweak = true};
static const struct primitive trivium = {"Trivium", "trivium", .family = FAMILY_TRIVIUM};
static const struct primitive sha1 = {"SHA-1", "sha", FAMILY_SHA1, .is_standard = true};
static const struct primitive sha2 = {"SHA-2", "sha:sha2:sha-2", FAMILY_SHA256,
                                      .is_standard = true};
static const struct primitive short_hash = {"short hashes", "short", .family = FAMILY_SHORTHASH};

#define NIST_AES "2.16.840.1.101.3.4.1."
#define NIST_HASH "2.16.840.1.101.3.4.2."
#define KISA_ARIA "1.2.410.200046.1.1."
#define NTT_CAMELLIA "0.3.4401.5.3.1.9."
#define MITSUBISHI_CAMELLIA "1.2.392.200011.61.1.1.1."
#define OSCCA_SM4 "1.2.156.10197.1.104."

const struct cipher_row cipher_catalogue[] = {
    {"AES-128-GCM:id-aes128-GCM:" NIST_AES "6", &aes, MODE_GCM, 16},
    {"AES-192-GCM:id-aes192-GCM:" NIST_AES "26", &aes, MODE_GCM, 24},
    {"AES-256-GCM:id-aes256-GCM:" NIST_AES "46", &aes, MODE_GCM, 32},
    {"AES-128-CTR", &aes, MODE_CTR, 16},
    {"AES-192-CTR", &aes, MODE_CTR, 24},
    {"AES-256-CTR", &aes, MODE_CTR, 32},
    {"AES-128-ECB:" NIST_AES "1", &aes, MODE_ECB, 16},
    {"AES-192-ECB:" NIST_AES "21", &aes, MODE_ECB, 24},
    {"AES-256-ECB:" NIST_AES "41", &aes, MODE_ECB, 32},
    {"AES-128-CBC:AES128:" NIST_AES "2", &aes, MODE_CBC, 16},
    {"AES-192-CBC:AES192:" NIST_AES "22", &aes, MODE_CBC, 24},
    {"AES-256-CBC:AES256:" NIST_AES "42", &aes, MODE_CBC, 32},
    {"AES-128-CBC-CTS", &aes, MODE_CTS, 16},
    {"AES-192-CBC-CTS", &aes, MODE_CTS, 24},
    {"AES-256-CBC-CTS", &aes, MODE_CTS, 32},
    {"AES-128-CFB:" NIST_AES "4", &aes, MODE_CFB, 16},
    {"AES-192-CFB:" NIST_AES "24", &aes, MODE_CFB, 24},
    {"AES-256-CFB:" NIST_AES "44", &aes, MODE_CFB, 32},
    {"AES-128-CFB1", &aes, MODE_CFB1, 16},
    {"AES-192-CFB1", &aes, MODE_CFB1, 24},
    {"AES-256-CFB1", &aes, MODE_CFB1, 32},
    {"AES-128-CFB8", &aes, MODE_CFB8, 16},
    {"AES-192-CFB8", &aes, MODE_CFB8, 24},
    {"AES-256-CFB8", &aes, MODE_CFB8, 32},
    {"AES-128-OFB:" NIST_AES "3", &aes, MODE_OFB, 16},
    {"AES-192-OFB:" NIST_AES "23", &aes, MODE_OFB, 24},
    {"AES-256-OFB:" NIST_AES "43", &aes, MODE_OFB, 32},
    {"AES-128-XTS:1.3.111.2.1619.0.1.1", &aes, MODE_XTS, 32},
    {"AES-256-XTS:1.3.111.2.1619.0.1.2", &aes, MODE_XTS, 64},
    {"AES-128-CCM:id-aes128-CCM:" NIST_AES "7", &aes, MODE_CCM, 16},
    {"AES-192-CCM:id-aes192-CCM:" NIST_AES "27", &aes, MODE_CCM, 24},
    {"AES-256-CCM:id-aes256-CCM:" NIST_AES "47", &aes, MODE_CCM, 32},
    {"AES-128-OCB", &aes, MODE_OCB, 16},
    {"AES-192-OCB", &aes, MODE_OCB, 24},
    {"AES-256-OCB", &aes, MODE_OCB, 32},
    {"AES-128-SIV", &aes, MODE_SIV, 32},
    {"AES-192-SIV", &aes, MODE_SIV, 48},
    {"AES-256-SIV", &aes, MODE_SIV, 64},
    {"AES-128-GCM-SIV", &aes, MODE_GCM_SIV, 16},
    {"AES-192-GCM-SIV", &aes, MODE_GCM_SIV, 24},
    {"AES-256-GCM-SIV", &aes, MODE_GCM_SIV, 32},
    {"AES-128-WRAP:id-aes128-wrap:AES128-WRAP:" NIST_AES "5", &aes, MODE_WRAP, 16},
    {"AES-192-WRAP:id-aes192-wrap:AES192-WRAP:" NIST_AES "25", &aes, MODE_WRAP, 24},
    {"AES-256-WRAP:id-aes256-wrap:AES256-WRAP:" NIST_AES "45", &aes, MODE_WRAP, 32},
    {"AES-128-WRAP-PAD:id-aes128-wrap-pad:AES128-WRAP-PAD:" NIST_AES "8", &aes, MODE_WRAP_PAD, 16},
    {"AES-192-WRAP-PAD:id-aes192-wrap-pad:AES192-WRAP-PAD:" NIST_AES "28", &aes, MODE_WRAP_PAD, 24},
    {"AES-256-WRAP-PAD:id-aes256-wrap-pad:AES256-WRAP-PAD:" NIST_AES "48", &aes, MODE_WRAP_PAD, 32},
    {"AES-128-WRAP-INV:AES128-WRAP-INV", &aes, MODE_WRAP_INV, 16},
    {"AES-192-WRAP-INV:AES192-WRAP-INV", &aes, MODE_WRAP_INV, 24},
    {"AES-256-WRAP-INV:AES256-WRAP-INV", &aes, MODE_WRAP_INV, 32},
    {"AES-128-WRAP-PAD-INV:AES128-WRAP-PAD-INV", &aes, MODE_WRAP_PAD_INV, 16},
    {"AES-192-WRAP-PAD-INV:AES192-WRAP-PAD-INV", &aes, MODE_WRAP_PAD_INV, 24},
    {"AES-256-WRAP-PAD-INV:AES256-WRAP-PAD-INV", &aes, MODE_WRAP_PAD_INV, 32},

    {"ARIA-128-GCM:" KISA_ARIA "34", &aria, MODE_GCM, 16},
    {"ARIA-192-GCM:" KISA_ARIA "35", &aria, MODE_GCM, 24},
    {"ARIA-256-GCM:" KISA_ARIA "36", &aria, MODE_GCM, 32},
    {"ARIA-128-CTR:" KISA_ARIA "5", &aria, MODE_CTR, 16},
    {"ARIA-192-CTR:" KISA_ARIA "10", &aria, MODE_CTR, 24},
    {"ARIA-256-CTR:" KISA_ARIA "15", &aria, MODE_CTR, 32},
    {"ARIA-128-ECB:" KISA_ARIA "1", &aria, MODE_ECB, 16},
    {"ARIA-192-ECB:" KISA_ARIA "6", &aria, MODE_ECB, 24},
    {"ARIA-256-ECB:" KISA_ARIA "11", &aria, MODE_ECB, 32},
    {"ARIA-128-CBC:ARIA128:" KISA_ARIA "2", &aria, MODE_CBC, 16},
    {"ARIA-192-CBC:ARIA192:" KISA_ARIA "7", &aria, MODE_CBC, 24},
    {"ARIA-256-CBC:ARIA256:" KISA_ARIA "12", &aria, MODE_CBC, 32},
    {"ARIA-128-CFB:" KISA_ARIA "3", &aria, MODE_CFB, 16},
    {"ARIA-192-CFB:" KISA_ARIA "8", &aria, MODE_CFB, 24},
    {"ARIA-256-CFB:" KISA_ARIA "13", &aria, MODE_CFB, 32},
    {"ARIA-128-CFB1", &aria, MODE_CFB1, 16},
    {"ARIA-192-CFB1", &aria, MODE_CFB1, 24},
    {"ARIA-256-CFB1", &aria, MODE_CFB1, 32},
    {"ARIA-128-CFB8", &aria, MODE_CFB8, 16},
    {"ARIA-192-CFB8", &aria, MODE_CFB8, 24},
    {"ARIA-256-CFB8", &aria, MODE_CFB8, 32},
    {"ARIA-128-OFB:" KISA_ARIA "4", &aria, MODE_OFB, 16},
    {"ARIA-192-OFB:" KISA_ARIA "9", &aria, MODE_OFB, 24},
    {"ARIA-256-OFB:" KISA_ARIA "14", &aria, MODE_OFB, 32},
    {"ARIA-128-CCM:" KISA_ARIA "37", &aria, MODE_CCM, 16},
    {"ARIA-192-CCM:" KISA_ARIA "38", &aria, MODE_CCM, 24},
    {"ARIA-256-CCM:" KISA_ARIA "39", &aria, MODE_CCM, 32},

    {"CAMELLIA-128-CTR:" NTT_CAMELLIA "9", &camellia, MODE_CTR, 16},
    {"CAMELLIA-192-CTR:" NTT_CAMELLIA "29", &camellia, MODE_CTR, 24},
    {"CAMELLIA-256-CTR:" NTT_CAMELLIA "49", &camellia, MODE_CTR, 32},
    {"CAMELLIA-128-ECB:" NTT_CAMELLIA "1", &camellia, MODE_ECB, 16},
    {"CAMELLIA-192-ECB:" NTT_CAMELLIA "21", &camellia, MODE_ECB, 24},
    {"CAMELLIA-256-ECB:" NTT_CAMELLIA "41", &camellia, MODE_ECB, 32},
    {"CAMELLIA-128-CBC:CAMELLIA128:" MITSUBISHI_CAMELLIA "2", &camellia, MODE_CBC, 16},
    {"CAMELLIA-192-CBC:CAMELLIA192:" MITSUBISHI_CAMELLIA "3", &camellia, MODE_CBC, 24},
    {"CAMELLIA-256-CBC:CAMELLIA256:" MITSUBISHI_CAMELLIA "4", &camellia, MODE_CBC, 32},
    {"CAMELLIA-128-CBC-CTS", &camellia, MODE_CTS, 16},
    {"CAMELLIA-192-CBC-CTS", &camellia, MODE_CTS, 24},
    {"CAMELLIA-256-CBC-CTS", &camellia, MODE_CTS, 32},
    {"CAMELLIA-128-CFB:" NTT_CAMELLIA "4", &camellia, MODE_CFB, 16},
    {"CAMELLIA-192-CFB:" NTT_CAMELLIA "24", &camellia, MODE_CFB, 24},
    {"CAMELLIA-256-CFB:" NTT_CAMELLIA "44", &camellia, MODE_CFB, 32},
    {"CAMELLIA-128-CFB1", &camellia, MODE_CFB1, 16},
    {"CAMELLIA-192-CFB1", &camellia, MODE_CFB1, 24},
    {"CAMELLIA-256-CFB1", &camellia, MODE_CFB1, 32},
    {"CAMELLIA-128-CFB8", &camellia, MODE_CFB8, 16},
    {"CAMELLIA-192-CFB8", &camellia, MODE_CFB8, 24},
    {"CAMELLIA-256-CFB8", &camellia, MODE_CFB8, 32},
    {"CAMELLIA-128-OFB:" NTT_CAMELLIA "3", &camellia, MODE_OFB, 16},
    {"CAMELLIA-192-OFB:" NTT_CAMELLIA "23", &camellia, MODE_OFB, 24},
    {"CAMELLIA-256-OFB:" NTT_CAMELLIA "43", &camellia, MODE_OFB, 32},

    {"DES-EDE3-ECB:DES-EDE3", &des, MODE_ECB, 24},
    {"DES-EDE3-CBC:DES3:1.2.840.113549.3.7", &des, MODE_CBC, 24},
    {"DES-EDE3-CFB", &des, MODE_CFB, 24},
    {"DES-EDE3-CFB1", &des, MODE_CFB1, 24},
    {"DES-EDE3-CFB8", &des, MODE_CFB8, 24},
    {"DES-EDE3-OFB", &des, MODE_OFB, 24},
    {"DES3-WRAP:id-smime-alg-CMS3DESwrap:1.2.840.113549.1.9.16.3.6", &des, MODE_DES3_WRAP, 24},
    {"DES-EDE-ECB:DES-EDE:1.3.14.3.2.17", &des, MODE_ECB, 16},
    {"DES-EDE-CBC", &des, MODE_CBC, 16},
    {"DES-EDE-CFB", &des, MODE_CFB, 16},
    {"DES-EDE-OFB", &des, MODE_OFB, 16},

    {"SM4-GCM:" OSCCA_SM4 "8", &sm4, MODE_GCM, 16},
    {"SM4-CTR:" OSCCA_SM4 "7", &sm4, MODE_CTR, 16},
    {"SM4-ECB:" OSCCA_SM4 "1", &sm4, MODE_ECB, 16},
    {"SM4-CBC:SM4:" OSCCA_SM4 "2", &sm4, MODE_CBC, 16},
    {"SM4-CFB:SM4-CFB128:" OSCCA_SM4 "4", &sm4, MODE_CFB, 16},
    {"SM4-OFB:SM4-OFB128:" OSCCA_SM4 "3", &sm4, MODE_OFB, 16},
    {"SM4-XTS:" OSCCA_SM4 "10", &sm4, MODE_XTS, 32},
    {"SM4-CCM:" OSCCA_SM4 "9", &sm4, MODE_CCM, 16},

    {"TRIVIUM", &trivium, MODE_TRIVIUM, 10},
};

const size_t cipher_count = COUNT_OF(cipher_catalogue);
_Static_assert(COUNT_OF(cipher_catalogue) <= MAX_CIPHERS, "there must be a slot for each");

const struct digest_row digest_catalogue[DIGEST_COUNT] = {
    [DIGEST_SHA1] = {"SHA1:SHA-1:SSL3-SHA1:1.3.14.3.2.26", &sha1},
    [DIGEST_SHA224] = {"SHA2-224:SHA-224:SHA224:" NIST_HASH "4", &sha2},
    [DIGEST_SHA256] = {"SHA2-256:SHA-256:SHA256:" NIST_HASH "1", &sha2},
    [DIGEST_AREION256_DM] = {"AREION256-DM", &short_hash},
    [DIGEST_AREION512_DM] = {"AREION512-DM", &short_hash},
    [DIGEST_AREION_MD] = {"AREION-MD", &short_hash},
    [DIGEST_SIMPIRA256_DM] = {"SIMPIRA256-DM", &short_hash},
    [DIGEST_AREION_SHA256] = {"7AREION-20SHA256", &short_hash},
    [DIGEST_SIMPIRA_SHA256] = {"10SIMPIRA-30SHA256", &short_hash},
};

const struct cipher_row *cipher_named(const char *name)
{
    for (size_t i = 0; i < cipher_count; i++)
        if (word_is_among((struct word){name, strlen(name)}, cipher_catalogue[i].names))
            return &cipher_catalogue[i];
    return NULL;
}

char *first_name(char buffer[NAME_BYTES], const char *names)
{
    size_t len = min_size(strcspn(names, ":"), NAME_BYTES - 1);
    buffer[len] = '\0';
    return memcpy(buffer, names, len);
}

static size_t resolve(size_t len, const struct cipher_row *row)
{
    return len == ONE_BLOCK ? row->primitive->block_bytes : len;
}

size_t evp_block_bytes(const struct cipher_row *row)
{
    return resolve(mode_facts[row->mode].block_bytes, row);
}

size_t evp_iv_len(const struct cipher_row *row)
{
    return resolve(mode_facts[row->mode].iv_len, row);
}

/* The first releases that find each kind of instruction by themselves. */
#if defined(__riscv)
enum { USES_AES = OPENSSL_RELEASE(3, 4), USES_SM4 = OPENSSL_RELEASE(3, 4) };
#elif defined(__aarch64__)
enum { USES_AES = OPENSSL_RELEASE(3, 0), USES_SM4 = OPENSSL_RELEASE(3, 1) };
#else
enum { USES_AES = OPENSSL_RELEASE(3, 0), USES_SM4 = OPENSSL_RELEASE(3, 6) };
#endif

bool cipher_is_usual(const struct cipher_row *row, cpu_features features, unsigned release)
{
    cpu_features used = features & CPU_FOREIGN_AES && release >= USES_AES ? CPU_AES | CPU_CLMUL : 0;
    if (release >= USES_SM4)
        used |= features & CPU_FOREIGN_SM4;
    return !row->primitive->is_standard || stock_has_tables(row, used);
}

/* A CPU with AES instructions of its own has them for SHA too, or else assembly code. */
bool digest_is_usual(const struct digest_row *row, cpu_features features)
{
    return !row->primitive->is_standard || !(features & CPU_FOREIGN_AES);
}

bool stock_has_tables(const struct cipher_row *row, cpu_features used)
{
    const enum spared_by spared_by = mode_facts[row->mode].spared_by;
    if (row->primitive->family == FAMILY_SM4 && used & CPU_FOREIGN_SM4)
        return false;
    if (row->primitive->family != FAMILY_AES)
        return row->primitive->is_standard;
    if (spared_by == SPARED_BY_AES_AND_CLMUL)
        return !(used & CPU_AES) || !(used & CPU_CLMUL);
    /* Its bitsliced AES has a key schedule on tables, but the one that shuffles bytes has none. */
    return spared_by == SPARED_BY_NOTHING ||
           !(used & (spared_by == SPARED_BY_AES ? CPU_AES : CPU_AES | CPU_SSSE3));
}
