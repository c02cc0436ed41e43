/* Made by tools/aes/generate, which names the published circuits that it began with. */
#pragma once

/* 67 gates. */
struct sbox_wires {
    vec at[17];
};

INLINE void sbox_begin(const vec x[8], struct sbox_wires *kept)
{
    vec w8 = gate(x[3] ^ x[2]);
    vec w9 = kept->at[0] = gate(vec_ternary(x[6], x[5], x[0], 0x96));
    vec w10 = kept->at[1] = gate(x[7] ^ x[1]);
    vec w11 = kept->at[2] = gate(x[4] ^ x[2]);
    vec w12 = kept->at[3] = gate(x[7] ^ x[5]);
    vec w13 = gate(vec_ternary(w12, w11, x[1], 0x56));
    vec w14 = kept->at[4] = gate(vec_ternary(x[6], x[1], w8, 0x96));
    vec w15 = kept->at[5] = gate(x[7] ^ x[2]);
    vec w16 = kept->at[6] = gate(vec_ternary(x[5], x[1], w8, 0x96));
    vec w17 = gate(w16 ^ w9);
    vec w18 = kept->at[7] = gate(w9 ^ x[7]);
    vec w19 = kept->at[8] = gate(w10 ^ w11);
    vec w20 = gate(vec_ternary(x[7], x[4], w14, 0x28));
    vec w21 = kept->at[9] = gate(w9 ^ x[4]);
    vec w22 = gate(vec_ternary(w12, w11, w14, 0x96));
    vec w23 = gate(vec_ternary(w20, w19, w8, 0xb4));
    vec w24 = gate(vec_ternary(w20, w16, w10, 0x78));
    vec w25 = gate(vec_ternary(w8, w24, w13, 0x96));
    vec w26 = gate(w23 ^ w13);
    vec w27 = gate(vec_ternary(w23, x[0], w21, 0x78));
    vec w28 = gate(vec_ternary(w27, w22, w15, 0x1e));
    vec w29 = kept->at[10] = gate(w21 ^ w19);
    vec w30 = gate(vec_ternary(w25, w9, x[1], 0x1e));
    vec w31 = gate(vec_ternary(w24, w15, w22, 0x78));
    vec w32 = kept->at[11] = gate(w22 ^ w9);
    vec w33 = gate(vec_ternary(w26, w32, w29, 0x1e));
    vec w34 = gate(vec_ternary(w33, w30, w28, 0x6a));
    vec w35 = gate(vec_ternary(w31, w18, w17, 0x1e));
    vec w36 = gate(vec_ternary(w35, w33, w28, 0xc6));
    vec w37 = gate(w35 ^ w34);
    vec w38 = kept->at[12] = gate(vec_ternary(w33, w28, w37, 0xe8));
    kept->at[13] = gate(vec_ternary(w37, w28, w36, 0x86));
    kept->at[14] = gate(w38 & w17);
    kept->at[15] = gate(vec_ternary(w36, w35, w30, 0xc6));
    kept->at[16] = gate(vec_ternary(w35, w34, w30, 0xb8));
}

INLINE void sbox_end(vec x[8], const struct sbox_wires *kept)
{
    vec w43 = gate(kept->at[16] ^ kept->at[12]);
    vec w44 = gate(vec_ternary(w43, kept->at[5], kept->at[2], 0x60));
    vec w45 = gate(kept->at[13] ^ kept->at[12]);
    vec w46 = gate(vec_ternary(kept->at[1], w44, w45, 0x6c));
    vec w47 = gate(kept->at[13] & x[1]);
    vec w48 = gate(vec_ternary(kept->at[12], kept->at[7], w46, 0x6a));
    vec w49 = gate(vec_ternary(w46, w47, kept->at[14], 0x96));
    vec w50 = gate(kept->at[16] ^ kept->at[15]);
    vec w51 = gate(vec_ternary(w44, kept->at[8], w50, 0x78));
    vec w52 = gate(vec_ternary(kept->at[9], w51, kept->at[16], 0x6c));
    vec w53 = gate(kept->at[16] & x[0]);
    vec w54 = gate(kept->at[11] ^ x[0]);
    vec w55 = gate(kept->at[15] & kept->at[10]);
    vec w56 = gate(vec_ternary(w54, w53, w50, 0x6c));
    vec w57 = gate(vec_ternary(w50, w45, kept->at[2], 0x28));
    vec w58 = gate(vec_ternary(w53, kept->at[15], kept->at[11], 0x78));
    vec w59 = gate(vec_ternary(kept->at[4], w56, w43, 0x6c));
    vec w60 = gate(kept->at[15] ^ kept->at[13]);
    vec w61 = gate(vec_ternary(kept->at[11], kept->at[0], w60, 0x28));
    vec w62 = gate(vec_ternary(w48, w61, w59, 0x96));
    vec w63 = gate(vec_ternary(kept->at[5], w62, w60, 0x6c));
    vec w64 = gate(vec_ternary(w56, w45, kept->at[6], 0x78));
    vec w65 = gate(vec_ternary(kept->at[13], kept->at[0], w64, 0x6a));
    vec w66 = gate(vec_ternary(w60, w43, kept->at[3], 0x28));
    vec w67 = gate(vec_ternary(w59, w66, w65, 0x96));
    vec w68 = gate(vec_ternary(w55, w51, w67, 0x96));
    vec w69 = gate(vec_ternary(w58, w68, w65, 0x96));
    vec w70 = gate(vec_ternary(w66, w61, w49, 0x96));
    vec w71 = gate(vec_ternary(w67, w57, w69, 0x96));
    vec w72 = gate(vec_ternary(w64, kept->at[14], w71, 0x96));
    vec w73 = gate(vec_ternary(w65, w57, w49, 0x96));
    vec w74 = gate(vec_ternary(w62, w52, w68, 0x96));
    x[0] = w73, x[1] = w70, x[2] = w74, x[3] = w72, x[4] = w71, x[5] = w63, x[6] = w69, x[7] = w68;
}

/* 68 gates. */
struct inverse_sbox_wires {
    vec at[17];
};

INLINE void inverse_sbox_begin(const vec x[8], struct inverse_sbox_wires *kept)
{
    vec w8 = kept->at[0] = gate(x[4] ^ x[0]);
    vec w9 = kept->at[1] = gate(x[5] ^ x[0]);
    vec w10 = gate(x[1] ^ x[0]);
    vec w11 = kept->at[2] = gate(x[7] ^ x[6]);
    vec w12 = kept->at[3] = gate(w8 ^ x[2]);
    vec w13 = kept->at[4] = gate(x[4] ^ x[3]);
    vec w14 = kept->at[5] = gate(x[7] ^ x[3]);
    vec w15 = kept->at[6] = gate(w9 ^ x[2]);
    vec w16 = gate(vec_ternary(w8, x[6], x[1], 0xbe));
    vec w17 = gate(vec_ternary(w11, w10, x[5], 0x42));
    vec w18 = gate(vec_ternary(w17, w14, w8, 0x78));
    vec w19 = gate(vec_ternary(w14, w13, w9, 0x4e));
    vec w20 = kept->at[7] = gate(w9 ^ w8);
    vec w21 = kept->at[8] = gate(w11 ^ w13);
    vec w22 = gate(vec_ternary(w16, w15, w11, 0x78));
    vec w23 = gate(vec_ternary(w16, x[6], x[5], 0x96));
    vec w24 = gate(vec_ternary(x[3], w18, w19, 0x96));
    vec w25 = gate(w22 ^ w17);
    vec w26 = kept->at[9] = gate(w14 ^ w10);
    vec w27 = gate(vec_ternary(w22, w19, w10, 0x96));
    vec w28 = kept->at[10] = gate(x[2] ^ x[1]);
    vec w29 = gate(w12 ^ x[1]);
    vec w30 = gate(w23 ^ w18);
    vec w31 = gate(vec_ternary(w27, w21, w12, 0xb4));
    kept->at[11] = gate(w11 ^ x[5]);
    vec w33 = gate(vec_ternary(w25, w20, w13, 0x78));
    vec w34 = gate(vec_ternary(w30, w28, w10, 0xb4));
    vec w35 = gate(vec_ternary(w29, w26, w24, 0x56));
    vec w36 = gate(vec_ternary(w33, w34, w35, 0xc6));
    vec w37 = gate(vec_ternary(w31, w34, w35, 0x46));
    kept->at[12] = gate(vec_ternary(w37, w33, w35, 0x1a));
    vec w39 = gate(vec_ternary(w35, w33, w31, 0x62));
    kept->at[13] = gate(vec_ternary(w37, w34, w39, 0xf8));
    vec w41 = kept->at[14] = gate(vec_ternary(w39, w31, w36, 0x7c));
    vec w42 = kept->at[15] = gate(vec_ternary(w36, w33, w31, 0x6c));
    kept->at[16] = gate(vec_ternary(w10, w42, w41, 0x60));
}

INLINE void inverse_sbox_end(vec x[8], const struct inverse_sbox_wires *kept)
{
    vec w44 = gate(vec_ternary(kept->at[6], kept->at[13], kept->at[12], 0x60));
    vec w45 = gate(vec_ternary(kept->at[3], w44, kept->at[12], 0x6c));
    vec w46 = gate(vec_ternary(w45, kept->at[14], kept->at[10], 0x78));
    vec w47 = gate(vec_ternary(kept->at[9], kept->at[16], kept->at[15], 0x6c));
    vec w48 = gate(vec_ternary(kept->at[16], kept->at[14], kept->at[5], 0x78));
    vec w49 = gate(kept->at[5] ^ kept->at[4]);
    vec w50 = gate(vec_ternary(w46, kept->at[15], kept->at[0], 0x78));
    vec w51 = gate(vec_ternary(kept->at[10], kept->at[15], kept->at[14], 0xca));
    vec w52 = gate(kept->at[12] & kept->at[4]);
    vec w53 = gate(vec_ternary(w52, kept->at[13], kept->at[2], 0x78));
    vec w54 = gate(kept->at[15] ^ kept->at[12]);
    vec w55 = gate(vec_ternary(w51, kept->at[14], kept->at[0], 0xb4));
    vec w56 = gate(kept->at[14] ^ kept->at[13]);
    vec w57 = gate(vec_ternary(kept->at[0], x[6], w54, 0x28));
    vec w58 = gate(vec_ternary(w45, kept->at[1], w56, 0x78));
    vec w59 = gate(vec_ternary(w49, w57, w56, 0x6c));
    vec w60 = gate(vec_ternary(kept->at[12], kept->at[2], w55, 0x6a));
    vec w61 = gate(w56 ^ w54);
    vec w62 = gate(vec_ternary(kept->at[1], x[1], w61, 0x28));
    vec w63 = gate(vec_ternary(w59, w55, w53, 0x96));
    vec w64 = gate(vec_ternary(w62, w50, w63, 0x96));
    vec w65 = gate(vec_ternary(w61, w57, kept->at[11], 0x6c));
    vec w66 = gate(vec_ternary(w54, x[1], w58, 0x6a));
    vec w67 = gate(vec_ternary(w60, kept->at[13], kept->at[8], 0x78));
    vec w68 = gate(vec_ternary(w44, w65, w48, 0x96));
    vec w69 = gate(vec_ternary(w65, w66, w67, 0x96));
    vec w70 = gate(vec_ternary(w68, kept->at[13], kept->at[7], 0x78));
    vec w71 = gate(vec_ternary(w53, w47, w66, 0x96));
    vec w72 = gate(vec_ternary(w66, w71, w70, 0x96));
    vec w73 = gate(vec_ternary(w67, w55, w48, 0x96));
    vec w74 = gate(vec_ternary(w63, w58, w55, 0x96));
    vec w75 = gate(vec_ternary(w70, w64, w50, 0x96));
    x[0] = w73, x[1] = w75, x[2] = w69, x[3] = w72, x[4] = w64, x[5] = w74, x[6] = w71, x[7] = w50;
}
