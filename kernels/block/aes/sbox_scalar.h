/* Made by tools/aes/generate, which names the published circuits that it began with. */
#pragma once

/* 116 gates. */
struct sbox_wires {
    vec at[13];
};

INLINE void sbox_begin(const vec x[8], struct sbox_wires *kept)
{
    vec w8 = gate(x[5] ^ x[2]);
    vec w9 = gate(x[3] ^ x[1]);
    vec w10 = gate(x[6] ^ x[5]);
    vec w11 = gate(x[7] ^ x[5]);
    vec w12 = gate(x[7] ^ x[4]);
    vec w13 = gate(x[7] ^ x[1]);
    vec w14 = kept->at[0] = gate(w10 ^ x[0]);
    vec w15 = gate(x[4] ^ x[2]);
    vec w16 = kept->at[1] = gate(w9 ^ w8);
    vec w17 = gate(w16 & w13);
    vec w18 = gate(w15 ^ w13);
    vec w19 = gate(w12 ^ w9);
    vec w20 = gate(w14 & x[1]);
    vec w21 = gate(w20 ^ w17);
    vec w22 = gate(w15 & w11);
    vec w23 = gate(w21 ^ x[0]);
    vec w24 = kept->at[2] = gate(w16 ^ w10);
    vec w25 = kept->at[3] = gate(w19 ^ w10);
    vec w26 = gate(w14 ^ x[4]);
    vec w27 = gate(w26 & x[0]);
    vec w28 = gate(w15 ^ w12);
    vec w29 = gate(w24 ^ w22);
    vec w30 = gate(w19 & w18);
    vec w31 = gate(w30 ^ w28);
    vec w32 = gate(w24 & w12);
    vec w33 = gate(w32 ^ w29);
    vec w34 = gate(w27 ^ w25);
    vec w35 = gate(w25 & w28);
    vec w36 = gate(w35 ^ w32);
    vec w37 = gate(w26 ^ w12);
    vec w38 = kept->at[4] = gate(w18 ^ w26);
    vec w39 = gate(w33 ^ w31);
    vec w40 = gate(w34 ^ w31);
    vec w41 = gate(w14 ^ w25);
    vec w42 = gate(w33 ^ w18);
    vec w43 = gate(w42 ^ w23);
    vec w44 = gate(w41 & w38);
    vec w45 = gate(w44 ^ w39);
    vec w46 = gate(w40 ^ w36);
    vec w47 = gate(w36 ^ w17);
    vec w48 = gate(w16 ^ w14);
    vec w49 = gate(w48 | w37);
    vec w50 = gate(w49 ^ w47);
    vec w51 = gate(w43 & w45);
    vec w52 = gate(w46 ^ w45);
    vec w53 = gate(w52 & w50);
    vec w54 = gate(w45 & ~w53);
    vec w55 = gate(w51 | w46);
    vec w56 = kept->at[5] = gate(w55 ^ w53);
    vec w57 = gate(w51 ^ w46);
    vec w58 = gate(w51 & w50);
    kept->at[6] = gate(w57 ^ w54);
    vec w60 = gate(w58 ^ w43);
    vec w61 = gate(w50 ^ w43);
    vec w62 = gate(w61 & w57);
    kept->at[7] = gate(w62 ^ w50);
    vec w64 = kept->at[8] = gate(w62 | w60);
    kept->at[9] = gate(w64 & w19);
    kept->at[10] = gate(w64 & w18);
    kept->at[11] = gate(w56 & w37);
    kept->at[12] = gate(w56 & w48);
}

INLINE void sbox_end(vec x[8], const struct sbox_wires *kept)
{
    vec w69 = gate(kept->at[7] ^ kept->at[5]);
    vec w70 = gate(x[4] ^ x[7]);
    vec w71 = gate(w70 & w69);
    vec w72 = gate(w71 ^ kept->at[10]);
    vec w73 = gate(w69 & kept->at[2]);
    vec w74 = gate(x[7] ^ x[1]);
    vec w75 = gate(kept->at[6] ^ kept->at[5]);
    vec w76 = gate(w74 & w75);
    vec w77 = gate(w76 ^ w71);
    vec w78 = gate(w75 & kept->at[1]);
    vec w79 = gate(kept->at[7] & x[0]);
    vec w80 = gate(w79 ^ kept->at[9]);
    vec w81 = gate(w80 ^ w73);
    vec w82 = gate(w75 ^ kept->at[8]);
    vec w83 = gate(w80 ^ w78);
    vec w84 = gate(kept->at[8] ^ kept->at[7]);
    vec w85 = gate(kept->at[0] ^ x[4]);
    vec w86 = gate(w85 & kept->at[7]);
    vec w87 = gate(kept->at[4] ^ kept->at[3]);
    vec w88 = gate(kept->at[0] ^ w87);
    vec w89 = gate(w88 & w84);
    vec w90 = gate(w89 ^ w79);
    vec w91 = gate(kept->at[6] & kept->at[0]);
    vec w92 = gate(w84 & kept->at[4]);
    vec w93 = gate(w84 ^ kept->at[6]);
    vec w94 = gate(kept->at[6] & x[1]);
    vec w95 = gate(w94 ^ kept->at[12]);
    vec w96 = gate(w91 ^ w83);
    vec w97 = gate(w93 & kept->at[3]);
    vec w98 = gate(w83 ^ kept->at[12]);
    vec w99 = gate(x[7] ^ x[2]);
    vec w100 = gate(w99 & w93);
    vec w101 = gate(w96 ^ w92);
    vec w102 = gate(x[4] ^ x[2]);
    vec w103 = gate(w102 & w82);
    vec w104 = gate(w103 ^ w96);
    vec w105 = gate(x[7] ^ x[5]);
    vec w106 = gate(w105 & w82);
    vec w107 = gate(w106 ^ w97);
    vec w108 = gate(w106 ^ w81);
    vec w109 = gate(w90 ^ w72);
    vec w110 = gate(w108 ^ w72);
    vec w111 = gate(w77 ^ kept->at[11]);
    vec w112 = gate(w108 ^ w100);
    vec w113 = gate(w111 ^ w107);
    vec w114 = gate(w110 ^ w101);
    vec w115 = gate(w113 ^ w112);
    vec w116 = gate(w95 ^ w77);
    vec w117 = gate(w116 ^ w107);
    vec w118 = gate(w109 ^ w108);
    vec w119 = gate(w109 ^ w104);
    vec w120 = gate(w119 ^ w98);
    vec w121 = gate(w116 ^ w104);
    vec w122 = gate(w101 ^ w113);
    vec w123 = gate(w122 ^ w86);
    x[0] = w121, x[1] = w117, x[2] = w123, x[3] = w120, x[4] = w119, x[5] = w115, x[6] = w118,
    x[7] = w114;
}

/* 117 gates. */
struct inverse_sbox_wires {
    vec at[12];
};

INLINE void inverse_sbox_begin(const vec x[8], struct inverse_sbox_wires *kept)
{
    vec w8 = gate(x[1] ^ x[0]);
    vec w9 = gate(x[2] ^ x[0]);
    vec w10 = gate(x[4] ^ x[0]);
    vec w11 = kept->at[0] = gate(x[4] ^ x[3]);
    vec w12 = gate(x[7] ^ x[3]);
    vec w13 = gate(x[7] ^ x[4]);
    vec w14 = gate(x[7] ^ x[6]);
    vec w15 = gate(x[5] ^ x[0]);
    vec w16 = gate(w9 & w8);
    vec w17 = gate(w16 ^ x[6]);
    vec w18 = gate(w10 ^ x[6]);
    vec w19 = gate(w9 ^ x[5]);
    vec w20 = kept->at[1] = gate(w12 ^ w8);
    vec w21 = gate(x[5] ^ x[4]);
    vec w22 = kept->at[2] = gate(w14 ^ x[5]);
    vec w23 = gate(w15 & w13);
    vec w24 = gate(w15 ^ x[1]);
    vec w25 = gate(w18 | x[1]);
    vec w26 = gate(w25 ^ w17);
    vec w27 = gate(w19 & w14);
    vec w28 = gate(w27 ^ w25);
    vec w29 = gate(w12 & w10);
    vec w30 = kept->at[3] = gate(w14 ^ w11);
    vec w31 = gate(w24 & w22);
    vec w32 = gate(w21 & w11);
    vec w33 = gate(w32 ^ w31);
    vec w34 = gate(w21 ^ w19);
    vec w35 = gate(w23 ^ w12);
    vec w36 = gate(w23 ^ x[1]);
    vec w37 = gate(w36 ^ w28);
    vec w38 = gate(w31 ^ w19);
    vec w39 = gate(w26 ^ w29);
    vec w40 = gate(w38 ^ w39);
    vec w41 = gate(w34 ^ x[1]);
    vec w42 = gate(w34 & w30);
    vec w43 = gate(w22 ^ w42);
    vec w44 = gate(w43 ^ w37);
    vec w45 = gate(w35 ^ w26);
    vec w46 = gate(w41 & w20);
    vec w47 = gate(w33 ^ w28);
    vec w48 = gate(w47 & w40);
    vec w49 = gate(w46 ^ w45);
    vec w50 = gate(w49 ^ w40);
    vec w51 = gate(w48 ^ w44);
    vec w52 = gate(w51 & w50);
    vec w53 = kept->at[4] = gate(w52 ^ w49);
    vec w54 = gate(w49 ^ w48);
    vec w55 = gate(w54 | w50);
    vec w56 = gate(w48 & w44);
    vec w57 = gate(w44 | w40);
    vec w58 = kept->at[5] = gate(w57 & w55);
    vec w59 = gate(w56 ^ w47);
    vec w60 = gate(w47 ^ w44);
    vec w61 = gate(w60 & w54);
    vec w62 = gate(w58 & w34);
    kept->at[6] = gate(w61 | w59);
    vec w64 = gate(w58 ^ w53);
    vec w65 = kept->at[7] = gate(w64 & w19);
    kept->at[8] = gate(w62 ^ w65);
    vec w67 = kept->at[9] = gate(w61 ^ w44);
    kept->at[10] = gate(w67 & w41);
    kept->at[11] = gate(w64 & w30);
}

INLINE void inverse_sbox_end(vec x[8], const struct inverse_sbox_wires *kept)
{
    vec w70 = gate(kept->at[3] ^ kept->at[0]);
    vec w71 = gate(kept->at[5] & kept->at[0]);
    vec w72 = gate(w70 & kept->at[4]);
    vec w73 = gate(x[5] ^ x[4]);
    vec w74 = gate(w73 & kept->at[4]);
    vec w75 = gate(kept->at[6] ^ kept->at[5]);
    vec w76 = gate(w74 ^ kept->at[7]);
    vec w77 = gate(x[2] ^ x[1]);
    vec w78 = gate(kept->at[6] & kept->at[1]);
    vec w79 = gate(kept->at[9] ^ kept->at[4]);
    vec w80 = gate(w77 & kept->at[6]);
    vec w81 = gate(w71 ^ kept->at[11]);
    vec w82 = gate(w72 ^ w71);
    vec w83 = gate(x[1] ^ x[0]);
    vec w84 = gate(kept->at[9] ^ kept->at[6]);
    vec w85 = gate(w83 & w84);
    vec w86 = gate(x[7] ^ x[3]);
    vec w87 = gate(w86 & kept->at[9]);
    vec w88 = gate(x[4] ^ x[0]);
    vec w89 = gate(w88 & w84);
    vec w90 = gate(w80 ^ kept->at[10]);
    vec w91 = gate(w89 ^ kept->at[10]);
    vec w92 = gate(x[7] ^ x[4]);
    vec w93 = gate(w82 ^ w78);
    vec w94 = gate(w93 ^ w85);
    vec w95 = gate(w87 ^ w85);
    vec w96 = gate(w91 ^ kept->at[8]);
    vec w97 = gate(x[5] ^ x[0]);
    vec w98 = gate(w88 ^ x[6]);
    vec w99 = gate(w92 & w79);
    vec w100 = gate(w99 ^ w82);
    vec w101 = gate(w75 ^ w79);
    vec w102 = gate(w97 & w79);
    vec w103 = gate(w97 ^ x[1]);
    vec w104 = gate(w102 ^ kept->at[8]);
    vec w105 = gate(w101 & kept->at[2]);
    vec w106 = gate(w98 & w75);
    vec w107 = gate(w75 & x[1]);
    vec w108 = gate(w106 ^ w105);
    vec w109 = gate(w103 & w101);
    vec w110 = gate(w95 ^ w76);
    vec w111 = gate(w107 ^ w104);
    vec w112 = gate(w95 ^ w81);
    vec w113 = gate(w109 ^ w90);
    vec w114 = gate(w90 ^ w81);
    vec w115 = gate(w106 ^ w100);
    vec w116 = gate(w115 ^ w104);
    vec w117 = gate(w114 ^ w108);
    vec w118 = gate(w117 ^ w111);
    vec w119 = gate(w110 ^ w108);
    vec w120 = gate(w113 ^ w115);
    vec w121 = gate(w111 ^ w94);
    vec w122 = gate(w119 ^ w94);
    vec w123 = gate(w120 ^ w119);
    vec w124 = gate(w120 ^ w96);
    x[0] = w112, x[1] = w123, x[2] = w118, x[3] = w122, x[4] = w124, x[5] = w116, x[6] = w121,
    x[7] = w96;
}
