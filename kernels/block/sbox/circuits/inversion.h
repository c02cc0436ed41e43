/* Made by tools/sbox/generate. */
#pragma once

/* 121 gates. */
struct inversion_wires {
    vec at[13];
};

INLINE void inversion_begin(const vec x[8], struct inversion_wires *kept)
{
    vec w8 = gate(x[6] ^ x[3]);
    vec w9 = gate(x[7] ^ x[5]);
    vec w10 = gate(x[2] ^ x[0]);
    vec w11 = gate(x[5] ^ x[2]);
    vec w12 = gate(x[5] ^ x[3]);
    vec w13 = gate(w8 ^ x[1]);
    vec w14 = kept->at[0] = gate(w13 ^ w11);
    vec w15 = kept->at[1] = gate(w9 ^ x[4]);
    vec w16 = gate(x[6] ^ x[4]);
    vec w17 = kept->at[2] = gate(w13 ^ w9);
    vec w18 = kept->at[3] = gate(w10 ^ w8);
    vec w19 = gate(w18 ^ x[7]);
    vec w20 = gate(w11 ^ x[7]);
    vec w21 = kept->at[4] = gate(w10 ^ x[1]);
    vec w22 = gate(w20 & w19);
    vec w23 = gate(w15 ^ x[3]);
    vec w24 = gate(w23 ^ w21);
    vec w25 = gate(w24 & w12);
    vec w26 = gate(w25 ^ w22);
    vec w27 = gate(w21 ^ x[4]);
    vec w28 = gate(w27 & w23);
    vec w29 = gate(w28 ^ w22);
    vec w30 = gate(w21 & x[7]);
    vec w31 = kept->at[5] = gate(w16 ^ w14);
    vec w32 = gate(w18 & w14);
    vec w33 = gate(w17 & ~w16);
    vec w34 = gate(w33 ^ w30);
    vec w35 = gate(w32 ^ x[7]);
    vec w36 = gate(w30 ^ w21);
    vec w37 = kept->at[6] = gate(w31 ^ w23);
    vec w38 = kept->at[7] = gate(w19 ^ w15);
    vec w39 = gate(w17 ^ w10);
    vec w40 = gate(w32 ^ w16);
    vec w41 = gate(w40 ^ w34);
    vec w42 = gate(w34 ^ w15);
    vec w43 = gate(w42 ^ w26);
    vec w44 = gate(w37 & w15);
    vec w45 = gate(w44 ^ w35);
    vec w46 = gate(w39 & w38);
    vec w47 = gate(w46 ^ w41);
    vec w48 = gate(w29 ^ w14);
    vec w49 = gate(w45 ^ w48);
    vec w50 = gate(w18 ^ w17);
    vec w51 = gate(w50 & w31);
    vec w52 = gate(w45 ^ w36);
    vec w53 = gate(w52 ^ w51);
    vec w54 = gate(w49 & w43);
    vec w55 = gate(w49 ^ w53);
    vec w56 = gate(w54 ^ w47);
    vec w57 = gate(w55 & ~w56);
    vec w58 = gate(w49 ^ w47);
    vec w59 = gate(w58 | w53);
    vec w60 = gate(w59 & w49);
    vec w61 = gate(w47 ^ w43);
    vec w62 = gate(w61 & w49);
    vec w63 = gate(w62 ^ w53);
    vec w64 = gate(w58 | w43);
    vec w65 = gate(w64 & w61);
    vec w66 = gate(w63 & w43);
    kept->at[8] = gate(w65 | w66);
    kept->at[9] = gate(w66 ^ w47);
    vec w69 = kept->at[10] = gate(w63 ^ w57);
    kept->at[11] = gate(w60 ^ w57);
    kept->at[12] = gate(w69 & w39);
}

INLINE void inversion_end(vec x[8], const struct inversion_wires *kept)
{
    vec w72 = gate(kept->at[8] & kept->at[6]);
    vec w73 = gate(w72 ^ kept->at[12]);
    vec w74 = gate(kept->at[9] & kept->at[5]);
    vec w75 = gate(kept->at[11] ^ kept->at[9]);
    vec w76 = gate(w75 & kept->at[3]);
    vec w77 = gate(w75 & kept->at[0]);
    vec w78 = gate(w77 ^ kept->at[12]);
    vec w79 = gate(kept->at[3] ^ kept->at[2]);
    vec w80 = gate(w79 & kept->at[9]);
    vec w81 = gate(kept->at[10] & kept->at[7]);
    vec w82 = gate(w81 ^ w76);
    vec w83 = gate(kept->at[8] ^ kept->at[9]);
    vec w84 = gate(kept->at[8] & kept->at[1]);
    vec w85 = gate(w84 ^ w76);
    vec w86 = gate(kept->at[7] ^ kept->at[1]);
    vec w87 = gate(kept->at[1] ^ x[3]);
    vec w88 = gate(kept->at[4] ^ kept->at[0]);
    vec w89 = gate(kept->at[10] ^ kept->at[8]);
    vec w90 = gate(w88 & w89);
    vec w91 = gate(w87 & w83);
    vec w92 = gate(w74 ^ w73);
    vec w93 = gate(w91 ^ w73);
    vec w94 = gate(w89 & w86);
    vec w95 = gate(w87 ^ kept->at[4]);
    vec w96 = gate(kept->at[11] ^ kept->at[10]);
    vec w97 = gate(w95 & w96);
    vec w98 = gate(w97 ^ w90);
    vec w99 = gate(x[4] ^ x[6]);
    vec w100 = gate(w99 & kept->at[11]);
    vec w101 = gate(kept->at[11] & kept->at[2]);
    vec w102 = gate(w97 ^ w93);
    vec w103 = gate(x[5] ^ x[3]);
    vec w104 = gate(w103 & w96);
    vec w105 = gate(w104 ^ w93);
    vec w106 = gate(kept->at[4] ^ x[4]);
    vec w107 = gate(w96 ^ w83);
    vec w108 = gate(w106 & w83);
    vec w109 = gate(w107 & kept->at[4]);
    vec w110 = gate(w109 ^ w98);
    vec w111 = gate(w98 ^ w78);
    vec w112 = gate(w108 ^ w85);
    vec w113 = gate(w111 ^ w112);
    vec w114 = gate(w107 & x[7]);
    vec w115 = gate(w94 ^ w92);
    vec w116 = gate(w115 ^ w110);
    vec w117 = gate(w114 ^ w101);
    vec w118 = gate(w117 ^ w105);
    vec w119 = gate(w110 ^ w100);
    vec w120 = gate(w105 ^ w82);
    vec w121 = gate(w80 ^ w114);
    vec w122 = gate(w121 ^ w85);
    vec w123 = gate(w122 ^ w119);
    vec w124 = gate(w118 ^ w113);
    vec w125 = gate(w120 ^ w112);
    vec w126 = gate(w116 ^ w113);
    vec w127 = gate(w120 ^ w94);
    vec w128 = gate(w120 ^ w116);
    x[0] = w127, x[1] = w124, x[2] = w102, x[3] = w122, x[4] = w123, x[5] = w125, x[6] = w128,
    x[7] = w126;
}
