/* Made by tools/sbox/generate. */
#pragma once

/* 118 gates. */
struct camellia_wires {
    vec at[16];
};

INLINE void camellia_begin(const vec x[8], struct camellia_wires *kept)
{
    vec w8 = gate(x[3] ^ x[2]);
    vec w9 = gate(x[7] ^ x[2]);
    vec w10 = gate(x[1] ^ x[0]);
    vec w11 = gate(x[7] ^ x[1]);
    vec w12 = gate(x[4] ^ x[1]);
    vec w13 = gate(w12 & w8);
    vec w14 = kept->at[0] = gate(w10 ^ x[4]);
    vec w15 = kept->at[1] = gate(w8 ^ x[5]);
    vec w16 = gate(x[6] ^ x[3]);
    vec w17 = kept->at[2] = gate(w15 ^ w11);
    vec w18 = kept->at[3] = gate(w10 ^ w9);
    vec w19 = gate(w11 ^ w10);
    vec w20 = gate(w18 ^ w12);
    vec w21 = gate(w19 & w17);
    vec w22 = gate(w13 ^ w19);
    vec w23 = gate(w18 ^ x[4]);
    vec w24 = gate(w21 ^ w16);
    vec w25 = kept->at[4] = gate(w19 ^ w16);
    vec w26 = gate(w15 ^ x[6]);
    vec w27 = gate(w26 ^ w23);
    vec w28 = gate(w16 & w10);
    vec w29 = kept->at[5] = gate(w16 ^ w10);
    vec w30 = kept->at[6] = gate(w29 ^ w23);
    vec w31 = kept->at[7] = gate(w20 ^ w16);
    vec w32 = gate(w23 & w18);
    vec w33 = kept->at[8] = gate(w25 ^ w20);
    vec w34 = gate(w32 ^ w22);
    vec w35 = kept->at[9] = gate(w26 ^ w17);
    vec w36 = gate(w25 & w15);
    vec w37 = gate(w27 & x[5]);
    vec w38 = gate(w37 ^ w28);
    vec w39 = gate(w33 & w26);
    vec w40 = gate(w39 ^ w28);
    vec w41 = gate(w35 ^ w36);
    vec w42 = gate(w32 ^ w29);
    vec w43 = gate(w35 & w31);
    vec w44 = gate(w43 ^ w42);
    vec w45 = gate(w30 | w14);
    vec w46 = gate(w45 ^ w24);
    vec w47 = gate(w44 ^ w40);
    vec w48 = gate(w46 ^ w44);
    vec w49 = gate(w38 ^ w34);
    vec w50 = gate(w18 ^ w45);
    vec w51 = gate(w41 ^ w34);
    vec w52 = gate(w51 ^ w50);
    vec w53 = gate(w52 & w48);
    vec w54 = gate(w49 ^ w52);
    vec w55 = gate(w47 ^ w53);
    vec w56 = gate(w55 & w54);
    vec w57 = gate(w53 | w54);
    vec w58 = gate(w57 ^ w49);
    kept->at[10] = gate(w58 | w56);
    vec w60 = kept->at[11] = gate(w56 ^ w49);
    vec w61 = gate(w48 ^ w47);
    vec w62 = gate(w53 | w47);
    vec w63 = gate(w61 ^ w53);
    vec w64 = gate(w61 & w49);
    vec w65 = gate(w63 ^ w62);
    kept->at[12] = gate(w65 | w64);
    vec w67 = kept->at[13] = gate(w64 ^ w62);
    kept->at[14] = gate(w67 & w27);
    kept->at[15] = gate(w67 ^ w60);
}

INLINE void camellia_end(vec x[8], const struct camellia_wires *kept)
{
    vec w70 = gate(kept->at[15] & kept->at[3]);
    vec w71 = gate(kept->at[6] ^ kept->at[5]);
    vec w72 = gate(w71 & kept->at[15]);
    vec w73 = gate(kept->at[6] ^ kept->at[9]);
    vec w74 = gate(w73 & kept->at[12]);
    vec w75 = gate(w74 ^ w72);
    vec w76 = gate(kept->at[10] & kept->at[9]);
    vec w77 = gate(w76 ^ w72);
    vec w78 = gate(kept->at[10] & kept->at[7]);
    vec w79 = gate(kept->at[12] ^ kept->at[10]);
    vec w80 = gate(w78 ^ w70);
    vec w81 = gate(w79 & kept->at[6]);
    vec w82 = gate(kept->at[11] & kept->at[8]);
    vec w83 = gate(w79 & kept->at[0]);
    vec w84 = gate(kept->at[0] ^ x[0]);
    vec w85 = gate(w84 & kept->at[12]);
    vec w86 = gate(w85 ^ w70);
    vec w87 = gate(kept->at[1] ^ x[6]);
    vec w88 = gate(w87 & kept->at[11]);
    vec w89 = gate(kept->at[11] ^ kept->at[10]);
    vec w90 = gate(kept->at[13] ^ kept->at[12]);
    vec w91 = gate(w90 & kept->at[1]);
    vec w92 = gate(w90 & kept->at[4]);
    vec w93 = gate(w91 ^ w75);
    vec w94 = gate(w90 ^ w89);
    vec w95 = gate(w94 & kept->at[5]);
    vec w96 = gate(w95 ^ w88);
    vec w97 = gate(w95 ^ w75);
    vec w98 = gate(kept->at[13] & x[5]);
    vec w99 = gate(w97 ^ kept->at[14]);
    vec w100 = gate(x[6] ^ x[3]);
    vec w101 = gate(w100 & w94);
    vec w102 = gate(w98 ^ kept->at[14]);
    vec w103 = gate(w101 ^ w82);
    vec w104 = gate(w102 ^ w101);
    vec w105 = gate(w89 & kept->at[2]);
    vec w106 = gate(x[7] ^ x[0]);
    vec w107 = gate(w106 & w89);
    vec w108 = gate(w107 ^ w80);
    vec w109 = gate(w96 ^ w77);
    vec w110 = gate(w86 ^ w81);
    vec w111 = gate(w92 ^ w81);
    vec w112 = gate(w108 ^ w104);
    vec w113 = gate(w112 ^ w92);
    vec w114 = gate(w111 ^ w83);
    vec w115 = gate(w111 ^ w93);
    vec w116 = gate(w114 ^ w93);
    vec w117 = gate(w114 ^ w104);
    vec w118 = gate(w113 ^ w99);
    vec w119 = gate(w103 ^ w80);
    vec w120 = gate(w117 ^ w119);
    vec w121 = gate(w104 ^ w96);
    vec w122 = gate(w121 ^ w105);
    vec w123 = gate(w122 ^ w110);
    vec w124 = gate(w116 ^ w112);
    vec w125 = gate(w124 ^ w122);
    x[0] = w123, x[1] = w119, x[2] = w118, x[3] = w120, x[4] = w125, x[5] = w115, x[6] = w113,
    x[7] = w109;
}
