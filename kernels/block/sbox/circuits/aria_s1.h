/* Made by tools/sbox/generate. */
#pragma once

/* 121 gates. */
struct aria_s1_wires {
    vec at[15];
};

INLINE void aria_s1_begin(const vec x[8], struct aria_s1_wires *kept)
{
    vec w8 = gate(x[2] ^ x[0]);
    vec w9 = gate(x[3] ^ x[2]);
    vec w10 = gate(x[6] ^ x[0]);
    vec w11 = gate(x[5] ^ x[4]);
    vec w12 = gate(x[7] ^ x[5]);
    vec w13 = gate(w8 ^ x[1]);
    vec w14 = gate(x[6] ^ x[2]);
    vec w15 = kept->at[0] = gate(w9 ^ x[4]);
    vec w16 = kept->at[1] = gate(w14 ^ w11);
    vec w17 = gate(x[4] ^ x[3]);
    vec w18 = kept->at[2] = gate(w9 ^ w10);
    vec w19 = gate(w18 & w15);
    vec w20 = kept->at[3] = gate(w13 ^ x[3]);
    vec w21 = gate(w13 ^ w12);
    vec w22 = kept->at[4] = gate(w12 ^ w8);
    vec w23 = kept->at[5] = gate(w12 ^ x[6]);
    vec w24 = kept->at[6] = gate(w18 ^ w11);
    vec w25 = gate(w24 & w10);
    vec w26 = gate(w19 ^ x[7]);
    vec w27 = gate(w26 ^ w25);
    vec w28 = gate(w18 ^ x[7]);
    vec w29 = gate(w21 ^ w11);
    vec w30 = gate(w22 & x[7]);
    vec w31 = gate(w23 | w21);
    vec w32 = gate(w30 ^ w31);
    vec w33 = gate(w20 & w17);
    vec w34 = gate(w30 ^ w22);
    vec w35 = kept->at[7] = gate(w22 ^ w17);
    vec w36 = gate(w29 ^ w24);
    vec w37 = gate(w23 ^ w15);
    vec w38 = gate(w28 & w16);
    vec w39 = gate(w36 & w37);
    vec w40 = kept->at[8] = gate(w28 ^ w24);
    vec w41 = gate(w33 ^ w24);
    vec w42 = kept->at[9] = gate(w23 ^ w17);
    vec w43 = gate(w35 & w29);
    vec w44 = gate(w41 ^ w32);
    vec w45 = gate(w32 ^ w19);
    vec w46 = gate(w34 ^ w27);
    vec w47 = gate(w46 ^ w39);
    vec w48 = gate(w38 ^ w27);
    vec w49 = gate(w38 ^ w23);
    vec w50 = gate(w42 & w40);
    vec w51 = gate(w43 ^ w15);
    vec w52 = gate(w50 ^ w45);
    vec w53 = gate(w51 ^ w48);
    vec w54 = gate(w49 ^ w44);
    vec w55 = gate(w53 ^ w47);
    vec w56 = gate(w55 & w52);
    vec w57 = gate(w54 ^ w52);
    vec w58 = gate(w52 & w47);
    vec w59 = gate(w53 & ~w56);
    vec w60 = gate(w57 & w53);
    vec w61 = gate(w60 ^ w47);
    vec w62 = gate(w58 ^ w55);
    vec w63 = gate(w62 ^ w60);
    vec w64 = gate(w63 & w55);
    vec w65 = gate(w62 & w57);
    kept->at[10] = gate(w64 ^ w59);
    vec w67 = kept->at[11] = gate(w65 ^ w54);
    vec w68 = gate(w61 & w54);
    kept->at[12] = gate(w68 ^ w52);
    kept->at[13] = gate(w67 & w29);
    kept->at[14] = gate(w61 ^ w59);
}

INLINE void aria_s1_end(vec x[8], const struct aria_s1_wires *kept)
{
    vec w72 = gate(kept->at[11] & kept->at[7]);
    vec w73 = gate(kept->at[12] ^ kept->at[11]);
    vec w74 = gate(kept->at[11] ^ kept->at[14]);
    vec w75 = gate(w73 & kept->at[6]);
    vec w76 = gate(w75 ^ kept->at[13]);
    vec w77 = gate(kept->at[4] ^ x[1]);
    vec w78 = gate(w77 & kept->at[10]);
    vec w79 = gate(kept->at[2] ^ w77);
    vec w80 = gate(kept->at[10] & kept->at[5]);
    vec w81 = gate(w74 & kept->at[4]);
    vec w82 = gate(w79 & kept->at[12]);
    vec w83 = gate(w82 ^ kept->at[13]);
    vec w84 = gate(w74 & x[7]);
    vec w85 = gate(w84 ^ w83);
    vec w86 = gate(w84 ^ w78);
    vec w87 = gate(w81 ^ w80);
    vec w88 = gate(kept->at[9] ^ x[2]);
    vec w89 = gate(w88 & kept->at[12]);
    vec w90 = gate(w89 ^ w81);
    vec w91 = gate(kept->at[12] ^ kept->at[10]);
    vec w92 = gate(kept->at[14] ^ kept->at[10]);
    vec w93 = gate(w92 & kept->at[8]);
    vec w94 = gate(w92 & kept->at[9]);
    vec w95 = gate(w93 ^ w86);
    vec w96 = gate(kept->at[14] & kept->at[3]);
    vec w97 = gate(w96 ^ w86);
    vec w98 = gate(x[4] ^ x[3]);
    vec w99 = gate(w98 & kept->at[14]);
    vec w100 = gate(w91 & kept->at[0]);
    vec w101 = gate(w94 ^ w72);
    vec w102 = gate(w100 ^ w94);
    vec w103 = gate(w100 ^ w90);
    vec w104 = gate(w91 & kept->at[2]);
    vec w105 = gate(w92 ^ w73);
    vec w106 = gate(w105 & kept->at[1]);
    vec w107 = gate(kept->at[2] ^ x[7]);
    vec w108 = gate(w107 & w105);
    vec w109 = gate(x[6] ^ x[0]);
    vec w110 = gate(w109 & w73);
    vec w111 = gate(w104 ^ w95);
    vec w112 = gate(w101 ^ w103);
    vec w113 = gate(w108 ^ w85);
    vec w114 = gate(w112 ^ w108);
    vec w115 = gate(w112 ^ w99);
    vec w116 = gate(w104 ^ w99);
    vec w117 = gate(w110 ^ w103);
    vec w118 = gate(w117 ^ w113);
    vec w119 = gate(w113 ^ w97);
    vec w120 = gate(w114 ^ w97);
    vec w121 = gate(w111 ^ w102);
    vec w122 = gate(w116 ^ w76);
    vec w123 = gate(w87 ^ w106);
    vec w124 = gate(w123 ^ w119);
    vec w125 = gate(w87 ^ w121);
    vec w126 = gate(w125 ^ w120);
    vec w127 = gate(w122 ^ w114);
    vec w128 = gate(w122 ^ w119);
    x[0] = w120, x[1] = w111, x[2] = w128, x[3] = w124, x[4] = w127, x[5] = w115, x[6] = w126,
    x[7] = w118;
}
