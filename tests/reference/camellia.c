#include "reference/camellia.h"

#include "base/bytes.h"

static const uint8_t SBOX1[256] = {
    112, 130, 44,  236, 179, 39,  192, 229, 228, 133, 87,  53,  234, 12,  174, 65,  35,  239, 107,
    147, 69,  25,  165, 33,  237, 14,  79,  78,  29,  101, 146, 189, 134, 184, 175, 143, 124, 235,
    31,  206, 62,  48,  220, 95,  94,  197, 11,  26,  166, 225, 57,  202, 213, 71,  93,  61,  217,
    1,   90,  214, 81,  86,  108, 77,  139, 13,  154, 102, 251, 204, 176, 45,  116, 18,  43,  32,
    240, 177, 132, 153, 223, 76,  203, 194, 52,  126, 118, 5,   109, 183, 169, 49,  209, 23,  4,
    215, 20,  88,  58,  97,  222, 27,  17,  28,  50,  15,  156, 22,  83,  24,  242, 34,  254, 68,
    207, 178, 195, 181, 122, 145, 36,  8,   232, 168, 96,  252, 105, 80,  170, 208, 160, 125, 161,
    137, 98,  151, 84,  91,  30,  149, 224, 255, 100, 210, 16,  196, 0,   72,  163, 247, 117, 219,
    138, 3,   230, 218, 9,   63,  221, 148, 135, 92,  131, 2,   205, 74,  144, 51,  115, 103, 246,
    243, 157, 127, 191, 226, 82,  155, 216, 38,  200, 55,  198, 59,  129, 150, 111, 75,  19,  190,
    99,  46,  233, 121, 167, 140, 159, 110, 188, 142, 41,  245, 249, 182, 47,  253, 180, 89,  120,
    152, 6,   106, 231, 70,  113, 186, 212, 37,  171, 66,  136, 162, 141, 250, 114, 7,   185, 85,
    248, 238, 172, 10,  54,  73,  42,  104, 60,  56,  241, 164, 64,  40,  211, 123, 187, 201, 67,
    193, 21,  227, 173, 244, 119, 199, 128, 158,
};

struct u128 {
    uint64_t high, low;
};

/* Numbered from 1. */
struct subkeys {
    uint64_t kw[5], k[25], ke[7];
};

static uint8_t rotate8(uint8_t x, unsigned bits)
{
    return (uint8_t)(x << bits | x >> (8 - bits));
}

static uint32_t rotate32(uint32_t x, unsigned bits)
{
    return x << bits | x >> (32 - bits);
}

static struct u128 rotate128(struct u128 x, unsigned bits)
{
    if (bits >= 64)
        x = (struct u128){x.low, x.high};
    bits %= 64;
    if (bits == 0)
        return x;
    return (struct u128){x.high << bits | x.low >> (64 - bits),
                         x.low << bits | x.high >> (64 - bits)};
}

uint8_t reference_camellia_sbox(unsigned number, uint8_t x)
{
    return number == 1   ? SBOX1[x]
           : number == 2 ? rotate8(SBOX1[x], 1)
           : number == 3 ? rotate8(SBOX1[x], 7)
                         : SBOX1[rotate8(x, 1)];
}

static uint64_t F(uint64_t F_IN, uint64_t KE)
{
    static const unsigned boxes[9] = {0, 1, 2, 3, 4, 2, 3, 4, 1};
    uint8_t t[9], y[9];
    store_be64(t + 1, F_IN ^ KE);
    for (size_t i = 1; i <= 8; i++)
        t[i] = reference_camellia_sbox(boxes[i], t[i]);
    y[1] = t[1] ^ t[3] ^ t[4] ^ t[6] ^ t[7] ^ t[8];
    y[2] = t[1] ^ t[2] ^ t[4] ^ t[5] ^ t[7] ^ t[8];
    y[3] = t[1] ^ t[2] ^ t[3] ^ t[5] ^ t[6] ^ t[8];
    y[4] = t[2] ^ t[3] ^ t[4] ^ t[5] ^ t[6] ^ t[7];
    y[5] = t[1] ^ t[2] ^ t[6] ^ t[7] ^ t[8];
    y[6] = t[2] ^ t[3] ^ t[5] ^ t[7] ^ t[8];
    y[7] = t[3] ^ t[4] ^ t[5] ^ t[6] ^ t[8];
    y[8] = t[1] ^ t[4] ^ t[5] ^ t[6] ^ t[7];
    return load_be64(y + 1);
}

static uint64_t FL(uint64_t FL_IN, uint64_t KE)
{
    uint32_t x1 = FL_IN >> 32, x2 = (uint32_t)FL_IN, k1 = KE >> 32, k2 = (uint32_t)KE;
    x2 ^= rotate32(x1 & k1, 1);
    x1 ^= x2 | k2;
    return (uint64_t)x1 << 32 | x2;
}

static uint64_t FLINV(uint64_t FLINV_IN, uint64_t KE)
{
    uint32_t y1 = FLINV_IN >> 32, y2 = (uint32_t)FLINV_IN, k1 = KE >> 32, k2 = (uint32_t)KE;
    y1 ^= y2 | k2;
    y2 ^= rotate32(y1 & k1, 1);
    return (uint64_t)y1 << 32 | y2;
}

static void set_pair(uint64_t *subkeys, struct u128 x, unsigned bits)
{
    subkeys[0] = rotate128(x, bits).high;
    subkeys[1] = rotate128(x, bits).low;
}

static void make_subkeys(struct subkeys *s, const uint8_t *key, size_t key_len)
{
    struct u128 KL = {load_be64(key), load_be64(key + 8)}, KR = {0, 0};
    if (key_len == 24)
        KR = (struct u128){load_be64(key + 16), ~load_be64(key + 16)};
    if (key_len == 32)
        KR = (struct u128){load_be64(key + 16), load_be64(key + 24)};

    uint64_t D1 = KL.high ^ KR.high, D2 = KL.low ^ KR.low;
    D2 ^= F(D1, 0xa09e667f3bcc908b);
    D1 ^= F(D2, 0xb67ae8584caa73b2);
    D1 ^= KL.high;
    D2 ^= KL.low;
    D2 ^= F(D1, 0xc6ef372fe94f82be);
    D1 ^= F(D2, 0x54ff53a5f1d36f1c);
    const struct u128 KA = {D1, D2};
    D1 = KA.high ^ KR.high;
    D2 = KA.low ^ KR.low;
    D2 ^= F(D1, 0x10e527fade682d1d);
    D1 ^= F(D2, 0xb05688c2b3e6c1fd);
    const struct u128 KB = {D1, D2};

    if (key_len == 16) {
        set_pair(&s->kw[1], KL, 0);
        set_pair(&s->k[1], KA, 0);
        set_pair(&s->k[3], KL, 15);
        set_pair(&s->k[5], KA, 15);
        set_pair(&s->ke[1], KA, 30);
        set_pair(&s->k[7], KL, 45);
        s->k[9] = rotate128(KA, 45).high;
        s->k[10] = rotate128(KL, 60).low;
        set_pair(&s->k[11], KA, 60);
        set_pair(&s->ke[3], KL, 77);
        set_pair(&s->k[13], KL, 94);
        set_pair(&s->k[15], KA, 94);
        set_pair(&s->k[17], KL, 111);
        set_pair(&s->kw[3], KA, 111);
    } else {
        set_pair(&s->kw[1], KL, 0);
        set_pair(&s->k[1], KB, 0);
        set_pair(&s->k[3], KR, 15);
        set_pair(&s->k[5], KA, 15);
        set_pair(&s->ke[1], KR, 30);
        set_pair(&s->k[7], KB, 30);
        set_pair(&s->k[9], KL, 45);
        set_pair(&s->k[11], KA, 45);
        set_pair(&s->ke[3], KL, 60);
        set_pair(&s->k[13], KR, 60);
        set_pair(&s->k[15], KB, 60);
        set_pair(&s->k[17], KL, 77);
        set_pair(&s->ke[5], KA, 77);
        set_pair(&s->k[19], KR, 94);
        set_pair(&s->k[21], KA, 94);
        set_pair(&s->k[23], KL, 111);
        set_pair(&s->kw[3], KB, 111);
    }
}

static void swap(uint64_t *a, uint64_t *b)
{
    const uint64_t was_a = *a;
    *a = *b;
    *b = was_a;
}

static void run(const uint8_t *key, size_t key_len, bool decrypting, const uint8_t *in,
                uint8_t *out)
{
    const size_t rounds = key_len == 16 ? 18 : 24, layers = rounds / 6 - 1;
    struct subkeys s;
    make_subkeys(&s, key, key_len);
    if (decrypting) {
        swap(&s.kw[1], &s.kw[3]);
        swap(&s.kw[2], &s.kw[4]);
        for (size_t i = 1; i <= rounds / 2; i++)
            swap(&s.k[i], &s.k[rounds + 1 - i]);
        for (size_t i = 1; i <= layers; i++)
            swap(&s.ke[i], &s.ke[2 * layers + 1 - i]);
    }

    uint64_t D1 = load_be64(in) ^ s.kw[1], D2 = load_be64(in + 8) ^ s.kw[2];
    for (size_t round = 2; round <= rounds; round += 2) {
        D2 ^= F(D1, s.k[round - 1]);
        D1 ^= F(D2, s.k[round]);
        if (round % 6 == 0 && round < rounds) {
            D1 = FL(D1, s.ke[round / 3 - 1]);
            D2 = FLINV(D2, s.ke[round / 3]);
        }
    }
    store_be64(out, D2 ^ s.kw[3]);
    store_be64(out + 8, D1 ^ s.kw[4]);
}

void reference_camellia_encrypt(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out)
{
    run(key, key_len, false, in, out);
}

void reference_camellia_decrypt(const uint8_t *key, size_t key_len, const uint8_t *in, uint8_t *out)
{
    run(key, key_len, true, in, out);
}
