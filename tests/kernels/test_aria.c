/* ARIA: every kernel against the standard. */
#include "block/aria/aria.h"
#include "kernels/block_checks.h"
#include "reference/aria.h"

static const struct published_answer published[] = {
    /* RFC 5794, appendix A. */
    {ECB_ENCRYPT, "000102030405060708090a0b0c0d0e0f", "", "00112233445566778899aabbccddeeff",
     "d718fbd6ab644c739da95f3be6451778"},
    {ECB_ENCRYPT, "000102030405060708090a0b0c0d0e0f1011121314151617", "",
     "00112233445566778899aabbccddeeff", "26449c1805dbe7aa25a468ce263a9e79"},
    {ECB_ENCRYPT, "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f", "",
     "00112233445566778899aabbccddeeff", "f92bd7c79fb72e2f2b8f80c1972d24fc"},
};

int main(void)
{
    static const struct block_cipher_checks checks = {
        .family = &aria_family,
        .encrypt = reference_aria_encrypt,
        .decrypt = reference_aria_decrypt,
        .key_lens = {16, 24, 32},
        .published = published,
        .published_count = COUNT_OF(published),
    };
    return check_block_cipher(&checks) != 0;
}
