/* Made by tools/aes/generate, which names the published circuits that it began with. */
#pragma once

/* 107 gates. */
struct sbox_wires {
    vec at[20];
};

INLINE void sbox_begin(const vec x[8], struct sbox_wires *kept)
{
    vec w8 = gate(x[6] ^ x[5]);
    vec w9 = kept->at[0] = gate(w8 ^ x[0]);
    vec w10 = gate(x[1] & ~w9);
    vec w11 = kept->at[1] = gate(w9 ^ x[4]);
    vec w12 = kept->at[2] = gate(x[7] ^ x[2]);
    vec w13 = gate(w10 ^ x[5]);
    vec w14 = kept->at[3] = gate(x[7] ^ x[5]);
    vec w15 = gate(x[3] ^ x[1]);
    vec w16 = kept->at[4] = gate(x[7] ^ x[4]);
    vec w17 = kept->at[5] = gate(w12 ^ w16);
    vec w18 = gate(w14 ^ w15);
    vec w19 = kept->at[6] = gate(w18 ^ w12);
    vec w20 = gate(w17 | w14);
    vec w21 = kept->at[7] = gate(x[7] ^ x[1]);
    vec w22 = kept->at[8] = gate(w21 ^ w17);
    vec w23 = gate(w19 & w21);
    vec w24 = kept->at[9] = gate(w19 ^ w8);
    vec w25 = kept->at[10] = gate(w16 ^ w15);
    vec w26 = kept->at[11] = gate(w25 ^ w8);
    vec w27 = gate(w25 & w22);
    vec w28 = gate(w26 ^ w12);
    vec w29 = kept->at[12] = gate(w28 ^ x[1]);
    vec w30 = kept->at[13] = gate(w22 ^ w11);
    vec w31 = gate(w30 & ~w29);
    vec w32 = gate(w12 & ~w28);
    vec w33 = gate(w32 ^ w20);
    vec w34 = gate(w31 ^ w33);
    vec w35 = gate(w24 & w16);
    vec w36 = gate(w35 ^ w32);
    vec w37 = gate(w27 ^ w28);
    vec w38 = gate(w36 ^ w37);
    vec w39 = gate(w34 ^ w38);
    vec w40 = kept->at[14] = gate(w16 ^ w11);
    vec w41 = gate(w11 & x[0]);
    vec w42 = gate(w41 ^ w38);
    vec w43 = kept->at[15] = gate(w24 ^ x[0]);
    vec w44 = gate(w43 | w40);
    vec w45 = gate(w36 ^ w23);
    vec w46 = gate(w33 ^ w13);
    vec w47 = gate(w45 ^ w44);
    vec w48 = gate(w47 & w39);
    vec w49 = gate(w42 ^ w39);
    vec w50 = gate(w45 ^ w43);
    vec w51 = gate(w50 ^ w46);
    vec w52 = gate(w51 & ~w48);
    vec w53 = gate(w51 & w39);
    vec w54 = gate(w51 ^ w47);
    vec w55 = gate(w49 ^ w48);
    vec w56 = gate(w55 & w54);
    kept->at[16] = gate(w56 | w52);
    vec w58 = gate(w55 & w49);
    vec w59 = gate(w53 | w42);
    vec w60 = gate(w47 & w49);
    kept->at[17] = gate(w59 ^ w60);
    kept->at[18] = gate(w56 ^ w47);
    kept->at[19] = gate(w58 ^ w53);
}

INLINE void sbox_end(vec x[8], const struct sbox_wires *kept)
{
    vec w64 = gate(kept->at[17] ^ kept->at[19]);
    vec w65 = gate(kept->at[17] ^ kept->at[18]);
    vec w66 = gate(w65 & kept->at[9]);
    vec w67 = gate(w64 ^ kept->at[16]);
    vec w68 = gate(kept->at[18] ^ kept->at[16]);
    vec w69 = gate(w68 ^ kept->at[19]);
    vec w70 = gate(kept->at[16] & kept->at[8]);
    vec w71 = gate(w65 & kept->at[4]);
    vec w72 = gate(w64 & kept->at[7]);
    vec w73 = gate(w72 ^ w71);
    vec w74 = gate(w67 & kept->at[3]);
    vec w75 = gate(w64 & kept->at[6]);
    vec w76 = gate(kept->at[18] & x[0]);
    vec w77 = gate(kept->at[16] & kept->at[10]);
    vec w78 = gate(w69 & kept->at[11]);
    vec w79 = gate(w78 ^ w73);
    vec w80 = gate(w79 ^ w74);
    vec w81 = gate(w77 ^ w76);
    vec w82 = gate(w81 ^ w75);
    vec w83 = gate(w71 ^ w70);
    vec w84 = gate(kept->at[19] & kept->at[0]);
    vec w85 = gate(w66 ^ w74);
    vec w86 = gate(w85 ^ w81);
    vec w87 = gate(w69 & kept->at[2]);
    vec w88 = gate(w84 ^ w82);
    vec w89 = gate(w67 & kept->at[5]);
    vec w90 = gate(kept->at[17] & kept->at[15]);
    vec w91 = gate(w68 & kept->at[12]);
    vec w92 = gate(w68 & kept->at[13]);
    vec w93 = gate(w91 ^ w76);
    vec w94 = gate(w93 ^ w83);
    vec w95 = gate(kept->at[17] & kept->at[14]);
    vec w96 = gate(w95 ^ w80);
    vec w97 = gate(w87 ^ w86);
    vec w98 = gate(w97 ^ w96);
    vec w99 = gate(w92 ^ w88);
    vec w100 = gate(w89 ^ w88);
    vec w101 = gate(kept->at[19] & x[1]);
    vec w102 = gate(w101 ^ w90);
    vec w103 = gate(w102 ^ w80);
    vec w104 = gate(w100 ^ w73);
    vec w105 = gate(w104 ^ w102);
    vec w106 = gate(kept->at[18] & kept->at[1]);
    vec w107 = gate(w100 ^ w94);
    vec w108 = gate(w106 ^ w99);
    vec w109 = gate(w108 ^ w96);
    vec w110 = gate(w90 ^ w82);
    vec w111 = gate(w110 ^ w107);
    vec w112 = gate(w93 ^ w99);
    vec w113 = gate(w94 ^ w86);
    vec w114 = gate(w113 ^ w112);
    x[0] = w105, x[1] = w103, x[2] = w109, x[3] = w111, x[4] = w107, x[5] = w98, x[6] = w113,
    x[7] = w114;
}

/* 106 gates. */
struct inverse_sbox_wires {
    vec at[21];
};

INLINE void inverse_sbox_begin(const vec x[8], struct inverse_sbox_wires *kept)
{
    vec w8 = kept->at[0] = gate(x[4] ^ x[0]);
    vec w9 = kept->at[1] = gate(x[1] ^ x[0]);
    vec w10 = kept->at[2] = gate(x[2] ^ x[1]);
    vec w11 = gate(w9 & ~w10);
    vec w12 = gate(w11 ^ x[6]);
    vec w13 = kept->at[3] = gate(x[5] ^ x[0]);
    vec w14 = kept->at[4] = gate(x[4] ^ x[3]);
    vec w15 = kept->at[5] = gate(x[7] ^ x[3]);
    vec w16 = kept->at[6] = gate(w14 ^ w15);
    vec w17 = kept->at[7] = gate(x[7] ^ x[6]);
    vec w18 = kept->at[8] = gate(w8 ^ x[6]);
    vec w19 = gate(w18 | x[1]);
    vec w20 = gate(w19 ^ w12);
    vec w21 = kept->at[9] = gate(w17 ^ x[5]);
    vec w22 = kept->at[10] = gate(w13 ^ x[1]);
    vec w23 = gate(w22 & w21);
    vec w24 = gate(w16 & w13);
    vec w25 = gate(w24 ^ w9);
    vec w26 = kept->at[11] = gate(w13 ^ x[2]);
    vec w27 = kept->at[12] = gate(w15 ^ w9);
    vec w28 = gate(w15 & w8);
    vec w29 = gate(w28 ^ w26);
    vec w30 = gate(w29 ^ w23);
    vec w31 = gate(w30 ^ w20);
    vec w32 = gate(w26 & w17);
    vec w33 = gate(w32 ^ w19);
    vec w34 = kept->at[13] = gate(w13 ^ w8);
    vec w35 = kept->at[14] = gate(w34 ^ w26);
    vec w36 = gate(w34 & w14);
    vec w37 = gate(w36 ^ w23);
    vec w38 = gate(w37 ^ w33);
    vec w39 = gate(w35 ^ x[1]);
    vec w40 = kept->at[15] = gate(w14 ^ w17);
    vec w41 = gate(w40 & w35);
    vec w42 = gate(w27 & ~w39);
    vec w43 = gate(w41 ^ w37);
    vec w44 = gate(w25 ^ w17);
    vec w45 = gate(w43 ^ w44);
    vec w46 = gate(w45 ^ w13);
    vec w47 = gate(w38 & ~w31);
    vec w48 = gate(w47 ^ w46);
    vec w49 = gate(w30 ^ w25);
    vec w50 = gate(w49 ^ w42);
    vec w51 = gate(w50 & ~w48);
    vec w52 = gate(w31 & ~w38);
    vec w53 = gate(w52 ^ w50);
    vec w54 = gate(w46 & w38);
    vec w55 = gate(w46 & ~w53);
    vec w56 = gate(w53 | w52);
    vec w57 = kept->at[16] = gate(w55 ^ w38);
    vec w58 = gate(w56 ^ w31);
    vec w59 = gate(w55 ^ w48);
    kept->at[17] = gate(w57 & w39);
    kept->at[18] = gate(w51 ^ w31);
    kept->at[19] = gate(w59 | w54);
    kept->at[20] = gate(w58 | w51);
}

INLINE void inverse_sbox_end(vec x[8], const struct inverse_sbox_wires *kept)
{
    vec w64 = gate(kept->at[18] ^ kept->at[20]);
    vec w65 = gate(w64 & kept->at[4]);
    vec w66 = gate(kept->at[20] & kept->at[15]);
    vec w67 = gate(kept->at[18] ^ kept->at[16]);
    vec w68 = gate(w64 & kept->at[14]);
    vec w69 = gate(kept->at[20] & kept->at[11]);
    vec w70 = gate(kept->at[18] & kept->at[13]);
    vec w71 = gate(kept->at[19] ^ kept->at[16]);
    vec w72 = gate(w65 ^ w66);
    vec w73 = gate(w71 & kept->at[1]);
    vec w74 = gate(kept->at[16] & kept->at[5]);
    vec w75 = gate(w73 ^ w74);
    vec w76 = gate(w72 ^ w75);
    vec w77 = gate(w69 ^ w70);
    vec w78 = gate(w77 ^ w76);
    vec w79 = gate(w71 & kept->at[0]);
    vec w80 = gate(w64 ^ kept->at[19]);
    vec w81 = gate(w69 ^ w68);
    vec w82 = gate(w80 ^ w67);
    vec w83 = gate(w80 & kept->at[8]);
    vec w84 = gate(w80 & x[1]);
    vec w85 = gate(w82 & kept->at[9]);
    vec w86 = gate(w81 ^ w79);
    vec w87 = gate(w83 ^ w72);
    vec w88 = gate(kept->at[18] & kept->at[7]);
    vec w89 = gate(w88 ^ w65);
    vec w90 = gate(w87 ^ w85);
    vec w91 = gate(w90 ^ w78);
    vec w92 = gate(w67 & kept->at[3]);
    vec w93 = gate(w92 ^ w81);
    vec w94 = gate(w89 ^ w83);
    vec w95 = gate(kept->at[19] & kept->at[12]);
    vec w96 = gate(w89 ^ w95);
    vec w97 = gate(w96 ^ w73);
    vec w98 = gate(w97 ^ w91);
    vec w99 = gate(kept->at[19] & kept->at[2]);
    vec w100 = gate(w99 ^ kept->at[17]);
    vec w101 = gate(w67 & kept->at[6]);
    vec w102 = gate(w82 & kept->at[10]);
    vec w103 = gate(w102 ^ w100);
    vec w104 = gate(w101 ^ w94);
    vec w105 = gate(w104 ^ w103);
    vec w106 = gate(w105 ^ w91);
    vec w107 = gate(w86 ^ kept->at[17]);
    vec w108 = gate(w84 ^ w93);
    vec w109 = gate(w108 ^ w97);
    vec w110 = gate(w105 ^ w107);
    vec w111 = gate(w108 ^ w90);
    vec w112 = gate(w111 ^ w100);
    vec w113 = gate(w104 ^ w93);
    x[0] = w76, x[1] = w106, x[2] = w112, x[3] = w98, x[4] = w110, x[5] = w113, x[6] = w109,
    x[7] = w107;
}
