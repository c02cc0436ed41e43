/*
 * The intrinsics that SIMDe lacks at some width. This is included once for each width, with MM(op)
 * as the name there, and MM_LANES(op) as the name of an operation on whole 128-bit lanes.
 */

/* The vector as an array of `bits`-bit words. */
#define WORDS(bits, x) ((uint##bits##_t __attribute__((may_alias)) *)&(x))
#define WORD_COUNT(bits) (8 * sizeof(MM_VECTOR) / (bits))

#define AES_ROUND_INTRINSIC(op, round)                            \
    INTRINSIC MM_VECTOR(MM_LANES(op))(MM_VECTOR x, MM_VECTOR key) \
    {                                                             \
        emulated_aes_round(&x, sizeof x, round);                  \
        return x ^ key;                                           \
    }
AES_ROUND_INTRINSIC(aesenc, ROUND_ENC)
AES_ROUND_INTRINSIC(aesenclast, ROUND_ENC_LAST)
AES_ROUND_INTRINSIC(aesdec, ROUND_DEC)
AES_ROUND_INTRINSIC(aesdeclast, ROUND_DEC_LAST)

/* A masked load or store touches only the chosen words, so guard pages still catch an overrun. */
#define MASKED_INTRINSICS(bits)                                                                 \
    INTRINSIC MM_VECTOR(MM(mask_loadu_epi##bits))(MM_VECTOR x, uint64_t mask, const void *from) \
    {                                                                                           \
        for (size_t i = 0; i < WORD_COUNT(bits); i++)                                           \
            if (mask >> i & 1)                                                                  \
                memcpy(&WORDS(bits, x)[i], (const uint8_t *)from + i * (bits) / 8, (bits) / 8); \
        return x;                                                                               \
    }                                                                                           \
    INTRINSIC MM_VECTOR(MM(maskz_loadu_epi##bits))(uint64_t mask, const void *from)             \
    {                                                                                           \
        return (MM(mask_loadu_epi##bits))((MM_VECTOR){0}, mask, from);                          \
    }                                                                                           \
    INTRINSIC void(MM(mask_storeu_epi##bits))(void *to, uint64_t mask, MM_VECTOR x)             \
    {                                                                                           \
        for (size_t i = 0; i < WORD_COUNT(bits); i++)                                           \
            if (mask >> i & 1)                                                                  \
                memcpy((uint8_t *)to + i * (bits) / 8, &WORDS(bits, x)[i], (bits) / 8);         \
    }
MASKED_INTRINSICS(8)
MASKED_INTRINSICS(32)
MASKED_INTRINSICS(64)

#define COMPARING_INTRINSIC(op, bits, type, condition)                   \
    INTRINSIC uint64_t(MM(op##bits##_mask))(MM_VECTOR a, MM_VECTOR b)    \
    {                                                                    \
        uint64_t mask = 0;                                               \
        for (size_t i = 0; i < WORD_COUNT(bits); i++) {                  \
            type##bits##_t x = WORDS(bits, a)[i], y = WORDS(bits, b)[i]; \
            mask |= (uint64_t)(condition) << i;                          \
        }                                                                \
        return mask;                                                     \
    }
#define COMPARING_INTRINSICS(bits)                    \
    COMPARING_INTRINSIC(cmpeq_epi, bits, int, x == y) \
    COMPARING_INTRINSIC(cmplt_epi, bits, int, x < y)  \
    COMPARING_INTRINSIC(cmplt_epu, bits, uint, x < y) \
    COMPARING_INTRINSIC(test_epi, bits, uint, (x & y) != 0)
COMPARING_INTRINSICS(8)
COMPARING_INTRINSICS(32)
COMPARING_INTRINSICS(64)

/* Those that move bits or whole words across two vectors. */
#define SHIFTING_INTRINSICS(bits)                                                             \
    INTRINSIC MM_VECTOR(MM(shldv_epi##bits))(MM_VECTOR high, MM_VECTOR low, MM_VECTOR counts) \
    {                                                                                         \
        for (size_t i = 0; i < WORD_COUNT(bits); i++) {                                       \
            uint##bits##_t *x = &WORDS(bits, high)[i], n = WORDS(bits, counts)[i] % (bits);   \
            *x = *x << n | WORDS(bits, low)[i] >> 1 >> ((bits) - 1 - n);                      \
        }                                                                                     \
        return high;                                                                          \
    }                                                                                         \
    INTRINSIC MM_VECTOR(MM(shrdv_epi##bits))(MM_VECTOR low, MM_VECTOR high, MM_VECTOR counts) \
    {                                                                                         \
        for (size_t i = 0; i < WORD_COUNT(bits); i++) {                                       \
            uint##bits##_t *x = &WORDS(bits, low)[i], n = WORDS(bits, counts)[i] % (bits);    \
            *x = *x >> n | WORDS(bits, high)[i] << 1 << ((bits) - 1 - n);                     \
        }                                                                                     \
        return low;                                                                           \
    }                                                                                         \
    INTRINSIC MM_VECTOR(MM(alignr_epi##bits))(MM_VECTOR high, MM_VECTOR low, int count)       \
    {                                                                                         \
        MM_VECTOR both[] = {low, high};                                                       \
        memcpy(&low, (uint8_t *)both + (size_t)count * (bits) / 8 % sizeof low, sizeof low);  \
        return low;                                                                           \
    }
SHIFTING_INTRINSICS(32)
SHIFTING_INTRINSICS(64)

INTRINSIC MM_VECTOR(MM(srai_epi64))(MM_VECTOR x, unsigned count)
{
    return x >> min_size(count, 63);
}

INTRINSIC MM_VECTOR(MM(mask_shuffle_epi8))(MM_VECTOR rest, uint64_t mask, MM_VECTOR x,
                                           MM_VECTOR indices)
{
    return MM(mask_mov_epi8)(rest, mask, MM(shuffle_epi8)(x, indices));
}

INTRINSIC MM_VECTOR(MM(maskz_shuffle_epi8))(uint64_t mask, MM_VECTOR x, MM_VECTOR indices)
{
    return MM(maskz_mov_epi8)(mask, MM(shuffle_epi8)(x, indices));
}

/* With a constant table, this folds to a few gates. */
INLINE MM_VECTOR MM(ternary)(MM_VECTOR a, MM_VECTOR b, MM_VECTOR c, int table)
{
#define ROW(n) ((MM_VECTOR){0} - (table >> (n) & 1))
#define PICK(x, ones, zeros) ((zeros) ^ ((x) & ((ones) ^ (zeros))))
    MM_VECTOR c0 = PICK(c, ROW(1), ROW(0)), c2 = PICK(c, ROW(3), ROW(2));
    MM_VECTOR c4 = PICK(c, ROW(5), ROW(4)), c6 = PICK(c, ROW(7), ROW(6));
    MM_VECTOR b0 = PICK(b, c2, c0), b4 = PICK(b, c6, c4);
    return PICK(a, b4, b0);
#undef ROW
#undef PICK
}

#undef MM
#undef MM_LANES
#undef MM_VECTOR
