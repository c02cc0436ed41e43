#include "emulation/aes.h"

/* What a byte in the first row adds to its column, for each kind of round. */
static uint32_t columns[4][256];

static uint8_t multiply(uint8_t a, uint8_t b)
{
    uint8_t product = 0;
    for (; b; b >>= 1, a = (uint8_t)(a << 1 ^ (a & 0x80 ? 0x1b : 0)))
        product ^= b & 1 ? a : 0;
    return product;
}

static uint8_t substitute(uint8_t x)
{
    uint8_t inverse = 1; /* x to the power 2 + 4 + ... + 128. */
    for (size_t i = 1; i < 8; i++) {
        x = multiply(x, x);
        inverse = multiply(inverse, x);
    }
    unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
    return (uint8_t)(spread ^ spread >> 8 ^ 0x63);
}

static uint32_t column(uint8_t x, uint8_t a, uint8_t b, uint8_t c, uint8_t d)
{
    return load_le32((uint8_t[]){multiply(x, a), multiply(x, b), multiply(x, c), multiply(x, d)});
}

static __attribute__((constructor)) void fill_columns(void)
{
    for (size_t i = 0; i < 256; i++) {
        uint8_t x = (uint8_t)i, y = substitute(x);
        columns[ROUND_ENC][x] = column(y, 2, 1, 1, 3);
        columns[ROUND_ENC_LAST][x] = y;
        columns[ROUND_DEC][y] = column(x, 14, 9, 13, 11);
        columns[ROUND_DEC_LAST][y] = x;
    }
}

void emulated_aes_round(void *lanes, size_t len, enum emulated_round round)
{
    size_t row_shift = round == ROUND_ENC || round == ROUND_ENC_LAST ? 1 : 3;
    for (uint8_t *lane = lanes; lane < (uint8_t *)lanes + len; lane += LANE_BYTES) {
        uint32_t mixed[4] = {0};
        UNROLL
        for (size_t i = 0; i < LANE_BYTES; i++) {
            size_t row = i % 4;
            uint32_t part = columns[round][lane[(i + 4 * row * row_shift) % LANE_BYTES]];
            mixed[i / 4] ^= part << 8 * row | part >> (32 - 8 * row) % 32;
        }
        memcpy(lane, mixed, sizeof mixed);
    }
}
