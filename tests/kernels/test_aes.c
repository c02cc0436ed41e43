/* Every AES kernel against the standards' answers and the reference. */
#include "block/aes/aes.h"
#include "kernels/block_checks.h"
#include "reference/aes.h"

#define FIPS_KEY "000102030405060708090a0b0c0d0e0f"
#define FIPS_TEXT "00112233445566778899aabbccddeeff"
#define NIST_KEY128 "2b7e151628aed2a6abf7158809cf4f3c"
#define NIST_KEY192 "8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b"
#define NIST_KEY256 "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4"
#define NIST_IV "000102030405060708090a0b0c0d0e0f"
#define NIST_COUNTER "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
#define NIST_TEXT "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"

/* FIPS 197 appendix C, then the first two blocks of SP 800-38A F.2 and F.5. */
static const struct published_answer published[] = {
    {ECB_ENCRYPT, FIPS_KEY, "", FIPS_TEXT, "69c4e0d86a7b0430d8cdb78070b4c55a"},
    {ECB_ENCRYPT, FIPS_KEY "1011121314151617", "", FIPS_TEXT, "dda97ca4864cdfe06eaf70a0ec0d7191"},
    {ECB_ENCRYPT, FIPS_KEY "101112131415161718191a1b1c1d1e1f", "", FIPS_TEXT,
     "8ea2b7ca516745bfeafc49904b496089"},
    {CBC_ENCRYPT, NIST_KEY128, NIST_IV, NIST_TEXT,
     "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2"},
    {CBC_ENCRYPT, NIST_KEY192, NIST_IV, NIST_TEXT,
     "4f021db243bc633d7178183a9fa071e8b4d9ada9ad7dedf4e5e738763f69145a"},
    {CBC_ENCRYPT, NIST_KEY256, NIST_IV, NIST_TEXT,
     "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d"},
    {CTR, NIST_KEY128, NIST_COUNTER, NIST_TEXT,
     "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"},
    {CTR, NIST_KEY192, NIST_COUNTER, NIST_TEXT,
     "1abc932417521ca24f2b0459fe7e6e0b090339ec0aa6faefd5ccc2c6f4ce8e94"},
    {CTR, NIST_KEY256, NIST_COUNTER, NIST_TEXT,
     "601ec313775789a5b7a7f504bbf3d228f443e3ca4d62b59aca84e990cacaf5c5"},
};

int main(void)
{
    const struct block_cipher_checks aes = {
        .family = &aes_family,
        .encrypt = reference_aes_encrypt,
        .decrypt = reference_aes_decrypt,
        .key_lens = {16, 24, 32},
        .caches_rounds = true,
        .published = published,
        .published_count = COUNT_OF(published),
    };
    return check_block_cipher(&aes) != 0;
}
