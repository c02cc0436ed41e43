/* Made by tools/sbox/generate. */
#pragma once

/* 116 gates. */
struct aria_s2_wires {
    vec at[16];
};

INLINE void aria_s2_begin(const vec x[8], struct aria_s2_wires *kept)
{
    vec w8 = gate(x[2] ^ x[1]);
    vec w9 = gate(x[5] ^ x[4]);
    vec w10 = gate(x[6] ^ x[4]);
    vec w11 = gate(x[7] ^ x[5]);
    vec w12 = kept->at[0] = gate(w8 ^ x[7]);
    vec w13 = gate(x[7] ^ x[0]);
    vec w14 = gate(x[3] ^ x[1]);
    vec w15 = gate(w14 ^ w10);
    vec w16 = kept->at[1] = gate(w8 ^ x[0]);
    vec w17 = gate(w8 ^ w9);
    vec w18 = kept->at[2] = gate(w17 ^ x[3]);
    vec w19 = gate(w16 ^ x[4]);
    vec w20 = gate(w16 & x[7]);
    vec w21 = gate(w13 | w9);
    vec w22 = kept->at[3] = gate(w16 ^ w11);
    vec w23 = gate(x[3] ^ x[0]);
    vec w24 = gate(w12 & w17);
    vec w25 = gate(w24 ^ x[0]);
    vec w26 = gate(w22 ^ w24);
    vec w27 = kept->at[4] = gate(w15 ^ w9);
    vec w28 = gate(w23 ^ w21);
    vec w29 = gate(w22 & w18);
    vec w30 = gate(w29 ^ w20);
    vec w31 = gate(w29 ^ w28);
    vec w32 = kept->at[5] = gate(w16 ^ w10);
    vec w33 = gate(w18 ^ w12);
    vec w34 = gate(w33 & w19);
    vec w35 = gate(w27 & w32);
    vec w36 = gate(w35 ^ w19);
    vec w37 = kept->at[6] = gate(w12 ^ w10);
    vec w38 = kept->at[7] = gate(w19 ^ w15);
    vec w39 = gate(w32 ^ w18);
    vec w40 = kept->at[8] = gate(w27 ^ w22);
    vec w41 = kept->at[9] = gate(w18 ^ w10);
    vec w42 = gate(w31 ^ w26);
    vec w43 = gate(w34 ^ w31);
    vec w44 = gate(w34 ^ w30);
    vec w45 = gate(w30 ^ w25);
    vec w46 = gate(w41 & w38);
    vec w47 = gate(w46 ^ w45);
    vec w48 = gate(w37 & w15);
    vec w49 = gate(w40 | w39);
    vec w50 = gate(w43 ^ w36);
    vec w51 = gate(w48 ^ w42);
    vec w52 = kept->at[10] = gate(w49 ^ w44);
    vec w53 = gate(w51 & w47);
    vec w54 = gate(w51 & w52);
    vec w55 = gate(w51 ^ w50);
    vec w56 = gate(w54 ^ w55);
    vec w57 = gate(w56 & w55);
    kept->at[11] = gate(w57 ^ w53);
    vec w59 = gate(w53 ^ w52);
    vec w60 = gate(w59 & w55);
    kept->at[12] = gate(w60 ^ w50);
    vec w62 = gate(w52 & w50);
    vec w63 = gate(w62 ^ w55);
    vec w64 = gate(w63 & w47);
    vec w65 = gate(w52 ^ w47);
    kept->at[13] = gate(w65 & w56);
    vec w67 = kept->at[14] = gate(w65 ^ w64);
    kept->at[15] = gate(w67 & w15);
}

INLINE void aria_s2_end(vec x[8], const struct aria_s2_wires *kept)
{
    vec w69 = gate(kept->at[13] ^ kept->at[10]);
    vec w70 = gate(w69 & kept->at[4]);
    vec w71 = gate(w70 ^ kept->at[15]);
    vec w72 = gate(kept->at[11] & kept->at[7]);
    vec w73 = gate(w71 ^ w72);
    vec w74 = gate(kept->at[12] & kept->at[8]);
    vec w75 = gate(kept->at[11] & kept->at[9]);
    vec w76 = gate(kept->at[5] ^ kept->at[2]);
    vec w77 = gate(w76 & kept->at[12]);
    vec w78 = gate(kept->at[12] ^ kept->at[11]);
    vec w79 = gate(w78 & kept->at[1]);
    vec w80 = gate(w77 ^ w75);
    vec w81 = gate(kept->at[14] & kept->at[6]);
    vec w82 = gate(w69 ^ kept->at[12]);
    vec w83 = gate(w79 ^ w77);
    vec w84 = gate(w82 & kept->at[2]);
    vec w85 = gate(w69 & kept->at[5]);
    vec w86 = gate(w83 ^ w84);
    vec w87 = gate(w69 ^ kept->at[14]);
    vec w88 = gate(x[7] ^ x[0]);
    vec w89 = gate(w87 & w88);
    vec w90 = gate(w89 ^ w84);
    vec w91 = gate(w90 ^ w81);
    vec w92 = gate(w90 ^ w85);
    vec w93 = gate(w87 ^ w78);
    vec w94 = gate(w93 & kept->at[0]);
    vec w95 = gate(w94 ^ w80);
    vec w96 = gate(w94 ^ w91);
    vec w97 = gate(x[5] ^ x[4]);
    vec w98 = gate(w97 & w87);
    vec w99 = gate(w98 ^ w70);
    vec w100 = gate(w73 ^ w74);
    vec w101 = gate(w78 & x[7]);
    vec w102 = gate(w73 ^ w101);
    vec w103 = gate(w102 ^ w99);
    vec w104 = gate(w97 ^ x[7]);
    vec w105 = gate(w104 & w93);
    vec w106 = gate(w93 ^ w82);
    vec w107 = gate(w82 & kept->at[3]);
    vec w108 = gate(w105 ^ w71);
    vec w109 = gate(kept->at[3] ^ w104);
    vec w110 = gate(w109 & w106);
    vec w111 = gate(w96 ^ w103);
    vec w112 = gate(w110 ^ w108);
    vec w113 = gate(x[3] ^ kept->at[3]);
    vec w114 = gate(w113 & w106);
    vec w115 = gate(w107 ^ w99);
    vec w116 = gate(w115 ^ w114);
    vec w117 = gate(w92 ^ w108);
    vec w118 = gate(w112 ^ w96);
    vec w119 = gate(w95 ^ w92);
    vec w120 = gate(w100 ^ w96);
    vec w121 = gate(w117 ^ w114);
    vec w122 = gate(w116 ^ w95);
    vec w123 = gate(w116 ^ w86);
    x[0] = w118, x[1] = w119, x[2] = w121, x[3] = w111, x[4] = w100, x[5] = w123, x[6] = w120,
    x[7] = w122;
}
