/* SM4: every kernel against the standard. */
#include "block/sm4/sm4.h"
#include "kernels/block_checks.h"
#include "reference/sm4.h"

static const struct published_answer published[] = {
    /* GB/T 32907, appendix A, example 1. */
    {ECB_ENCRYPT, "0123456789abcdeffedcba9876543210", "", "0123456789abcdeffedcba9876543210",
     "681edf34d206965e86b3e94f536e4246"},
};

int main(void)
{
    static const struct block_cipher_checks checks = {
        .family = &sm4_family,
        .encrypt = reference_sm4_encrypt,
        .decrypt = reference_sm4_decrypt,
        .key_lens = {16},
        .published = published,
        .published_count = COUNT_OF(published),
    };
    return check_block_cipher(&checks) != 0;
}
