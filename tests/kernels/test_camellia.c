/* Camellia: every kernel against the standard. */
#include "block/camellia/camellia.h"
#include "kernels/block_checks.h"
#include "reference/camellia.h"

static const struct published_answer published[] = {
    /* RFC 3713, appendix A. */
    {ECB_ENCRYPT, "0123456789abcdeffedcba9876543210", "", "0123456789abcdeffedcba9876543210",
     "67673138549669730857065648eabe43"},
    {ECB_ENCRYPT, "0123456789abcdeffedcba98765432100011223344556677", "",
     "0123456789abcdeffedcba9876543210", "b4993401b3e996f84ee5cee7d79b09b9"},
    {ECB_ENCRYPT, "0123456789abcdeffedcba987654321000112233445566778899aabbccddeeff", "",
     "0123456789abcdeffedcba9876543210", "9acc237dff16d76c20ef7c919e3a7509"},
};

int main(void)
{
    static const struct block_cipher_checks checks = {
        .family = &camellia_family,
        .encrypt = reference_camellia_encrypt,
        .decrypt = reference_camellia_decrypt,
        .key_lens = {16, 24, 32},
        .published = published,
        .published_count = COUNT_OF(published),
    };
    return check_block_cipher(&checks) != 0;
}
