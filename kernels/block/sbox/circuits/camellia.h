/* Made by tools/sbox/generate. */
#pragma once

/* 119 gates. */
struct camellia_wires {
    vec at[13];
};

INLINE void camellia_begin(const vec x[8], struct camellia_wires *kept)
{
    vec w8 = gate(x[1] ^ x[0]);
    vec w9 = gate(x[3] ^ x[2]);
    vec w10 = gate(x[7] ^ x[2]);
    vec w11 = gate(w9 ^ x[6]);
    vec w12 = gate(w8 ^ x[4]);
    vec w13 = gate(x[6] ^ x[3]);
    vec w14 = kept->at[0] = gate(w13 ^ w8);
    vec w15 = kept->at[1] = gate(w10 ^ w8);
    vec w16 = gate(x[7] ^ x[0]);
    vec w17 = gate(w8 ^ x[6]);
    vec w18 = kept->at[2] = gate(w11 ^ x[4]);
    vec w19 = gate(w12 ^ w10);
    vec w20 = gate(w13 & w8);
    vec w21 = kept->at[3] = gate(w11 ^ x[5]);
    vec w22 = gate(w12 ^ x[0]);
    vec w23 = kept->at[4] = gate(w17 ^ w16);
    vec w24 = gate(w16 ^ w13);
    vec w25 = gate(w19 & w15);
    vec w26 = gate(w22 & w9);
    vec w27 = gate(w19 ^ w14);
    vec w28 = gate(w27 & w12);
    vec w29 = gate(w26 ^ w25);
    vec w30 = kept->at[5] = gate(w21 ^ w19);
    vec w31 = gate(w18 ^ w16);
    vec w32 = gate(w31 & w23);
    vec w33 = gate(w25 ^ w14);
    vec w34 = gate(w30 & x[5]);
    vec w35 = gate(w33 ^ w32);
    vec w36 = gate(w21 & w18);
    vec w37 = gate(w36 ^ w20);
    vec w38 = gate(w20 ^ w16);
    vec w39 = gate(w34 ^ w38);
    vec w40 = gate(w21 ^ w23);
    vec w41 = gate(w28 ^ w15);
    vec w42 = gate(w40 & w16);
    vec w43 = gate(w42 ^ w41);
    vec w44 = gate(w39 ^ w29);
    vec w45 = gate(w23 ^ w29);
    vec w46 = gate(w45 ^ w28);
    vec w47 = gate(w43 ^ w37);
    vec w48 = gate(w40 ^ w14);
    vec w49 = gate(w48 & w24);
    vec w50 = gate(w43 ^ w35);
    vec w51 = gate(w49 ^ w46);
    vec w52 = gate(w51 ^ w44);
    vec w53 = gate(w50 ^ w44);
    vec w54 = gate(w53 | w52);
    vec w55 = gate(w54 & w51);
    vec w56 = gate(w51 & w50);
    vec w57 = gate(w50 ^ w47);
    vec w58 = gate(w57 ^ w56);
    vec w59 = gate(w47 & ~w56);
    vec w60 = gate(w47 & w44);
    vec w61 = gate(w60 ^ w50);
    vec w62 = gate(w61 & w50);
    kept->at[6] = gate(w61 ^ w59);
    vec w64 = kept->at[7] = gate(w62 ^ w58);
    vec w65 = gate(w58 & w52);
    kept->at[8] = gate(w64 & w48);
    vec w67 = kept->at[9] = gate(w65 | w55);
    kept->at[10] = gate(w64 & w24);
    vec w69 = kept->at[11] = gate(w65 ^ w44);
    kept->at[12] = gate(w69 ^ w67);
}

INLINE void camellia_end(vec x[8], const struct camellia_wires *kept)
{
    vec w71 = gate(kept->at[12] ^ kept->at[7]);
    vec w72 = gate(w71 & kept->at[0]);
    vec w73 = gate(kept->at[6] & kept->at[5]);
    vec w74 = gate(w72 ^ w73);
    vec w75 = gate(kept->at[11] & kept->at[3]);
    vec w76 = gate(w75 ^ w72);
    vec w77 = gate(x[6] ^ x[3]);
    vec w78 = gate(w77 & w71);
    vec w79 = gate(kept->at[4] ^ kept->at[3]);
    vec w80 = gate(w79 & kept->at[12]);
    vec w81 = gate(kept->at[1] ^ kept->at[2]);
    vec w82 = gate(kept->at[7] ^ kept->at[6]);
    vec w83 = gate(w81 & kept->at[6]);
    vec w84 = gate(kept->at[6] ^ kept->at[11]);
    vec w85 = gate(kept->at[11] & kept->at[2]);
    vec w86 = gate(w85 ^ w78);
    vec w87 = gate(w83 ^ w78);
    vec w88 = gate(kept->at[2] ^ x[7]);
    vec w89 = gate(kept->at[1] ^ x[4]);
    vec w90 = gate(w89 & w84);
    vec w91 = gate(w84 & kept->at[1]);
    vec w92 = gate(x[7] ^ x[0]);
    vec w93 = gate(w92 & kept->at[12]);
    vec w94 = gate(w80 ^ w76);
    vec w95 = gate(kept->at[9] & kept->at[4]);
    vec w96 = gate(w95 ^ w90);
    vec w97 = gate(w96 ^ w76);
    vec w98 = gate(kept->at[4] ^ w88);
    vec w99 = gate(w98 & w82);
    vec w100 = gate(w99 ^ w90);
    vec w101 = gate(w100 ^ w74);
    vec w102 = gate(w100 ^ kept->at[8]);
    vec w103 = gate(w88 ^ x[0]);
    vec w104 = gate(x[4] ^ x[1]);
    vec w105 = gate(w104 & w82);
    vec w106 = gate(w82 ^ kept->at[9]);
    vec w107 = gate(w103 & kept->at[9]);
    vec w108 = gate(w103 ^ w104);
    vec w109 = gate(w106 & w88);
    vec w110 = gate(w91 ^ w105);
    vec w111 = gate(w110 ^ w109);
    vec w112 = gate(w108 & w106);
    vec w113 = gate(w107 ^ w91);
    vec w114 = gate(w113 ^ w86);
    vec w115 = gate(w109 ^ w102);
    vec w116 = gate(w112 ^ w93);
    vec w117 = gate(w116 ^ w113);
    vec w118 = gate(w117 ^ w102);
    vec w119 = gate(w112 ^ kept->at[10]);
    vec w120 = gate(w118 ^ w94);
    vec w121 = gate(w119 ^ w87);
    vec w122 = gate(w121 ^ w117);
    vec w123 = gate(w87 ^ w111);
    vec w124 = gate(w122 ^ w101);
    vec w125 = gate(w123 ^ w94);
    vec w126 = gate(w121 ^ w114);
    x[0] = w125, x[1] = w114, x[2] = w124, x[3] = w126, x[4] = w120, x[5] = w115, x[6] = w122,
    x[7] = w97;
}
