/* Made by tools/aes/generate, which names the published circuits that it began with. */
#pragma once

/* 118 gates. */
struct sbox_wires {
    vec at[13];
};

INLINE void sbox_begin(const vec x[8], struct sbox_wires *kept)
{
    vec w8 = gate(x[3] ^ x[1]);
    vec w9 = gate(x[6] ^ x[2]);
    vec w10 = gate(x[6] ^ x[5]);
    vec w11 = kept->at[0] = gate(w9 ^ w8);
    vec w12 = gate(w10 ^ x[0]);
    vec w13 = gate(w12 ^ x[1]);
    vec w14 = gate(x[7] ^ x[4]);
    vec w15 = gate(x[7] ^ x[5]);
    vec w16 = gate(x[4] ^ x[2]);
    vec w17 = gate(x[7] ^ x[1]);
    vec w18 = gate(x[7] ^ x[2]);
    vec w19 = kept->at[1] = gate(w11 ^ w10);
    vec w20 = kept->at[2] = gate(w14 ^ w8);
    vec w21 = gate(w15 & w16);
    vec w22 = kept->at[3] = gate(w16 ^ w17);
    vec w23 = kept->at[4] = gate(w12 ^ x[7]);
    vec w24 = gate(w11 & w14);
    vec w25 = gate(w19 & w17);
    vec w26 = gate(w25 ^ w24);
    vec w27 = gate(w24 ^ w18);
    vec w28 = kept->at[5] = gate(w20 ^ w10);
    vec w29 = gate(w22 & w20);
    vec w30 = gate(w29 ^ w27);
    vec w31 = gate(w22 ^ w19);
    vec w32 = gate(w31 ^ w21);
    vec w33 = gate(w13 & w12);
    vec w34 = gate(w33 ^ w32);
    vec w35 = gate(w34 ^ w26);
    vec w36 = kept->at[6] = gate(w18 ^ w13);
    vec w37 = gate(w21 ^ w11);
    vec w38 = gate(w37 ^ w30);
    vec w39 = gate(w28 ^ w12);
    vec w40 = gate(w28 & w18);
    vec w41 = gate(w19 ^ w12);
    vec w42 = gate(w40 ^ w26);
    vec w43 = gate(w40 ^ w30);
    vec w44 = gate(w41 | w23);
    vec w45 = gate(w39 & w36);
    vec w46 = gate(w45 ^ w38);
    vec w47 = gate(w44 ^ w42);
    vec w48 = gate(w36 ^ w22);
    vec w49 = gate(w48 & x[0]);
    vec w50 = gate(w43 ^ w28);
    vec w51 = gate(w50 ^ w49);
    vec w52 = gate(w46 & w35);
    vec w53 = gate(w47 & ~w46);
    vec w54 = gate(w53 ^ w52);
    vec w55 = gate(w52 ^ w51);
    vec w56 = gate(w54 & w51);
    kept->at[7] = gate(w56 ^ w46);
    vec w58 = gate(w46 ^ w47);
    vec w59 = gate(w58 | w51);
    vec w60 = gate(w59 & w46);
    vec w61 = kept->at[8] = gate(w60 ^ w55);
    vec w62 = gate(w47 ^ w35);
    vec w63 = gate(w62 & w55);
    vec w64 = gate(w62 | w58);
    vec w65 = gate(w64 & w35);
    kept->at[9] = gate(w63 | w65);
    vec w67 = kept->at[10] = gate(w63 ^ w47);
    kept->at[11] = gate(w67 & w48);
    kept->at[12] = gate(w61 & w12);
}

INLINE void sbox_end(vec x[8], const struct sbox_wires *kept)
{
    vec w70 = gate(kept->at[10] ^ kept->at[9]);
    vec w71 = gate(w70 & kept->at[6]);
    vec w72 = gate(kept->at[7] & kept->at[1]);
    vec w73 = gate(kept->at[9] & kept->at[3]);
    vec w74 = gate(w73 ^ w71);
    vec w75 = gate(w71 ^ kept->at[11]);
    vec w76 = gate(kept->at[2] ^ x[0]);
    vec w77 = gate(w72 ^ kept->at[12]);
    vec w78 = gate(w76 & w70);
    vec w79 = gate(kept->at[9] & kept->at[2]);
    vec w80 = gate(w70 ^ kept->at[8]);
    vec w81 = gate(w79 ^ w77);
    vec w82 = gate(w80 & kept->at[5]);
    vec w83 = gate(kept->at[10] & x[0]);
    vec w84 = gate(w83 ^ w81);
    vec w85 = gate(w81 ^ w78);
    vec w86 = gate(kept->at[9] ^ kept->at[7]);
    vec w87 = gate(x[5] ^ x[7]);
    vec w88 = gate(w87 & w86);
    vec w89 = gate(w88 ^ w82);
    vec w90 = gate(w88 ^ w77);
    vec w91 = gate(x[4] ^ x[2]);
    vec w92 = gate(w91 & w86);
    vec w93 = gate(x[7] ^ x[2]);
    vec w94 = gate(w93 & w80);
    vec w95 = gate(x[7] ^ x[1]);
    vec w96 = gate(w95 & kept->at[7]);
    vec w97 = gate(kept->at[8] ^ kept->at[7]);
    vec w98 = gate(kept->at[8] & x[1]);
    vec w99 = gate(x[4] ^ x[7]);
    vec w100 = gate(w97 ^ kept->at[10]);
    vec w101 = gate(w99 & w100);
    vec w102 = gate(w101 ^ w96);
    vec w103 = gate(w101 ^ w74);
    vec w104 = gate(w100 & kept->at[0]);
    vec w105 = gate(w104 ^ w90);
    vec w106 = gate(kept->at[0] ^ x[0]);
    vec w107 = gate(w106 & w97);
    vec w108 = gate(w97 & kept->at[4]);
    vec w109 = gate(w108 ^ w102);
    vec w110 = gate(w107 ^ w84);
    vec w111 = gate(w105 ^ w94);
    vec w112 = gate(w89 ^ w84);
    vec w113 = gate(w102 ^ w98);
    vec w114 = gate(w109 ^ w112);
    vec w115 = gate(w114 ^ w111);
    vec w116 = gate(w114 ^ w75);
    vec w117 = gate(w113 ^ w110);
    vec w118 = gate(w117 ^ w112);
    vec w119 = gate(w105 ^ w103);
    vec w120 = gate(w103 ^ w85);
    vec w121 = gate(w110 ^ kept->at[12]);
    vec w122 = gate(w120 ^ w92);
    vec w123 = gate(w119 ^ w85);
    vec w124 = gate(w121 ^ w122);
    vec w125 = gate(w117 ^ w92);
    x[0] = w125, x[1] = w118, x[2] = w116, x[3] = w124, x[4] = w122, x[5] = w115, x[6] = w123,
    x[7] = w119;
}

/* 118 gates. */
struct inverse_sbox_wires {
    vec at[13];
};

INLINE void inverse_sbox_begin(const vec x[8], struct inverse_sbox_wires *kept)
{
    vec w8 = kept->at[0] = gate(x[1] ^ x[0]);
    vec w9 = gate(x[5] ^ x[0]);
    vec w10 = gate(x[2] ^ x[1]);
    vec w11 = gate(x[7] ^ x[3]);
    vec w12 = gate(x[4] ^ x[3]);
    vec w13 = gate(x[4] ^ x[0]);
    vec w14 = gate(w9 ^ x[2]);
    vec w15 = gate(w10 & w8);
    vec w16 = gate(w15 ^ x[6]);
    vec w17 = gate(x[7] ^ x[6]);
    vec w18 = gate(w13 ^ x[6]);
    vec w19 = gate(x[5] ^ x[4]);
    vec w20 = gate(w13 & w11);
    vec w21 = gate(w12 ^ w11);
    vec w22 = gate(w21 & w9);
    vec w23 = gate(w17 ^ w12);
    vec w24 = gate(w19 & w12);
    vec w25 = kept->at[1] = gate(w11 ^ w8);
    vec w26 = gate(w18 | x[1]);
    vec w27 = kept->at[2] = gate(w19 ^ w14);
    vec w28 = gate(w20 ^ w14);
    vec w29 = gate(w17 & w14);
    vec w30 = gate(w26 ^ w29);
    vec w31 = gate(w26 ^ w16);
    vec w32 = gate(w28 ^ w8);
    vec w33 = kept->at[3] = gate(w17 ^ x[5]);
    vec w34 = gate(w8 ^ x[5]);
    vec w35 = kept->at[4] = gate(w27 ^ x[1]);
    vec w36 = gate(w27 & w23);
    vec w37 = gate(w22 ^ x[1]);
    vec w38 = gate(w31 ^ w22);
    vec w39 = gate(w31 ^ w32);
    vec w40 = gate(w30 ^ w24);
    vec w41 = gate(w37 ^ w30);
    vec w42 = gate(w36 ^ w33);
    vec w43 = gate(w25 & ~w35);
    vec w44 = gate(w42 ^ w41);
    vec w45 = gate(w34 & w33);
    vec w46 = gate(w45 ^ w39);
    vec w47 = gate(w45 ^ w40);
    vec w48 = gate(w43 ^ w38);
    vec w49 = gate(w48 ^ w46);
    vec w50 = gate(w48 & w44);
    vec w51 = gate(w46 & w47);
    vec w52 = gate(w50 | w51);
    vec w53 = gate(w47 ^ w44);
    vec w54 = gate(w51 ^ w48);
    vec w55 = gate(w49 & ~w52);
    vec w56 = kept->at[5] = gate(w54 ^ w55);
    vec w57 = gate(w54 & w53);
    kept->at[6] = gate(w57 ^ w44);
    vec w59 = gate(w51 ^ w44);
    vec w60 = gate(w59 & w49);
    vec w61 = kept->at[7] = gate(w60 ^ w48);
    vec w62 = gate(w56 ^ w61);
    kept->at[8] = gate(w62 & w23);
    kept->at[9] = gate(w59 ^ w53);
    kept->at[10] = gate(w59 & w52);
    vec w66 = kept->at[11] = gate(w62 & w14);
    vec w67 = gate(w14 ^ w27);
    vec w68 = gate(w67 & w61);
    kept->at[12] = gate(w68 ^ w66);
}

INLINE void inverse_sbox_end(vec x[8], const struct inverse_sbox_wires *kept)
{
    vec w70 = gate(kept->at[10] | kept->at[9]);
    vec w71 = gate(w70 & kept->at[1]);
    vec w72 = gate(kept->at[5] & kept->at[2]);
    vec w73 = gate(w70 ^ kept->at[6]);
    vec w74 = gate(kept->at[6] & kept->at[4]);
    vec w75 = gate(w73 & kept->at[0]);
    vec w76 = gate(kept->at[11] ^ w72);
    vec w77 = gate(x[4] ^ x[0]);
    vec w78 = gate(w77 & w73);
    vec w79 = gate(w78 ^ w74);
    vec w80 = gate(x[1] ^ x[2]);
    vec w81 = gate(w80 & w70);
    vec w82 = gate(w81 ^ w74);
    vec w83 = gate(w70 ^ kept->at[5]);
    vec w84 = gate(w77 ^ x[6]);
    vec w85 = gate(x[4] ^ x[3]);
    vec w86 = gate(w85 & kept->at[5]);
    vec w87 = gate(x[7] ^ x[3]);
    vec w88 = gate(x[7] ^ x[6]);
    vec w89 = gate(w87 & kept->at[6]);
    vec w90 = gate(w88 & kept->at[7]);
    vec w91 = gate(kept->at[7] ^ kept->at[6]);
    vec w92 = gate(w90 ^ w86);
    vec w93 = gate(w86 ^ kept->at[8]);
    vec w94 = gate(w89 ^ w75);
    vec w95 = gate(w75 ^ w71);
    vec w96 = gate(w84 & w83);
    vec w97 = gate(x[7] ^ x[4]);
    vec w98 = gate(w97 & w91);
    vec w99 = gate(w98 ^ w92);
    vec w100 = gate(x[5] ^ x[0]);
    vec w101 = gate(w95 ^ w92);
    vec w102 = gate(w99 ^ w96);
    vec w103 = gate(w91 ^ w83);
    vec w104 = gate(w103 & kept->at[3]);
    vec w105 = gate(w104 ^ w96);
    vec w106 = gate(w100 & w91);
    vec w107 = gate(w83 & x[1]);
    vec w108 = gate(w100 ^ x[1]);
    vec w109 = gate(w106 ^ w76);
    vec w110 = gate(w107 ^ w109);
    vec w111 = gate(w108 & w103);
    vec w112 = gate(w111 ^ w82);
    vec w113 = gate(w112 ^ w102);
    vec w114 = gate(w105 ^ w82);
    vec w115 = gate(w79 ^ w76);
    vec w116 = gate(w115 ^ w113);
    vec w117 = gate(w94 ^ kept->at[12]);
    vec w118 = gate(w117 ^ w105);
    vec w119 = gate(w109 ^ w102);
    vec w120 = gate(w94 ^ w93);
    vec w121 = gate(w113 ^ w118);
    vec w122 = gate(w110 ^ w93);
    vec w123 = gate(w118 ^ w101);
    vec w124 = gate(w122 ^ w114);
    vec w125 = gate(w110 ^ w101);
    x[0] = w120, x[1] = w121, x[2] = w124, x[3] = w123, x[4] = w116, x[5] = w119, x[6] = w125,
    x[7] = w115;
}
