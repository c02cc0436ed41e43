/* Made by tools/sbox/generate. */
#pragma once

/* 117 gates. */
struct sm4_wires {
    vec at[13];
};

INLINE void sm4_begin(const vec x[8], struct sm4_wires *kept)
{
    vec w8 = gate(x[6] ^ x[2]);
    vec w9 = gate(x[5] ^ x[0]);
    vec w10 = gate(x[5] ^ x[4]);
    vec w11 = gate(x[1] ^ x[0]);
    vec w12 = gate(w11 & w8);
    vec w13 = kept->at[0] = gate(w9 ^ w8);
    vec w14 = kept->at[1] = gate(w13 ^ w10);
    vec w15 = gate(w9 ^ x[3]);
    vec w16 = gate(x[4] ^ x[1]);
    vec w17 = kept->at[2] = gate(w10 ^ x[7]);
    vec w18 = gate(w13 ^ x[3]);
    vec w19 = gate(w11 ^ w13);
    vec w20 = gate(w19 & x[5]);
    vec w21 = gate(w13 ^ x[1]);
    vec w22 = gate(x[5] ^ x[2]);
    vec w23 = kept->at[3] = gate(w17 ^ x[1]);
    vec w24 = gate(w17 ^ w15);
    vec w25 = gate(w24 & w22);
    vec w26 = gate(w25 ^ x[7]);
    vec w27 = gate(w18 & w14);
    vec w28 = gate(w27 ^ w21);
    vec w29 = kept->at[4] = gate(w23 ^ w18);
    vec w30 = gate(w28 ^ w26);
    vec w31 = gate(w28 ^ w20);
    vec w32 = kept->at[5] = gate(w22 ^ w16);
    vec w33 = gate(w21 & w13);
    vec w34 = gate(w14 ^ x[2]);
    vec w35 = gate(w16 & w15);
    vec w36 = gate(w34 & w23);
    vec w37 = gate(w35 ^ x[2]);
    vec w38 = gate(w36 ^ w12);
    vec w39 = gate(w37 ^ w36);
    vec w40 = gate(w29 & ~x[2]);
    vec w41 = gate(w32 & w17);
    vec w42 = gate(w33 ^ w24);
    vec w43 = gate(w41 ^ w40);
    vec w44 = gate(w42 ^ w40);
    vec w45 = gate(w44 ^ w31);
    vec w46 = gate(w38 ^ w31);
    vec w47 = gate(w43 ^ w30);
    vec w48 = gate(w39 ^ w30);
    vec w49 = gate(w47 ^ w46);
    vec w50 = gate(w49 | w48);
    vec w51 = gate(w48 | w45);
    vec w52 = gate(w47 & w45);
    vec w53 = gate(w52 ^ w48);
    vec w54 = gate(w52 ^ w46);
    vec w55 = gate(w46 ^ w45);
    vec w56 = gate(w54 | w55);
    vec w57 = kept->at[6] = gate(w56 & w51);
    vec w58 = gate(w53 & w55);
    vec w59 = gate(w51 ^ w47);
    vec w60 = kept->at[7] = gate(w58 ^ w46);
    vec w61 = gate(w50 ^ w46);
    vec w62 = gate(w61 & w59);
    vec w63 = gate(w50 & w47);
    vec w64 = kept->at[8] = gate(w57 & w24);
    kept->at[9] = gate(w63 ^ w53);
    vec w66 = gate(w60 & w15);
    kept->at[10] = gate(w66 ^ w64);
    kept->at[11] = gate(w63 ^ w62);
    kept->at[12] = gate(w60 ^ w57);
}

INLINE void sm4_end(vec x[8], const struct sm4_wires *kept)
{
    vec w70 = gate(kept->at[12] & kept->at[2]);
    vec w71 = gate(w70 ^ kept->at[8]);
    vec w72 = gate(x[5] ^ x[2]);
    vec w73 = gate(w72 & kept->at[6]);
    vec w74 = gate(w72 ^ kept->at[5]);
    vec w75 = gate(w74 & kept->at[7]);
    vec w76 = gate(w75 ^ w73);
    vec w77 = gate(kept->at[11] ^ kept->at[7]);
    vec w78 = gate(kept->at[12] & kept->at[5]);
    vec w79 = gate(x[6] ^ x[2]);
    vec w80 = gate(w75 ^ w78);
    vec w81 = gate(kept->at[12] ^ kept->at[9]);
    vec w82 = gate(w81 & kept->at[3]);
    vec w83 = gate(w79 & kept->at[11]);
    vec w84 = gate(w79 ^ x[1]);
    vec w85 = gate(w83 ^ w82);
    vec w86 = gate(w83 ^ kept->at[10]);
    vec w87 = gate(w84 ^ x[0]);
    vec w88 = gate(w87 & kept->at[11]);
    vec w89 = gate(kept->at[11] ^ kept->at[9]);
    vec w90 = gate(w89 & w84);
    vec w91 = gate(w90 ^ w86);
    vec w92 = gate(w90 ^ w71);
    vec w93 = gate(x[3] ^ kept->at[0]);
    vec w94 = gate(w93 & w77);
    vec w95 = gate(w94 ^ w71);
    vec w96 = gate(kept->at[9] & kept->at[0]);
    vec w97 = gate(w81 ^ w77);
    vec w98 = gate(w77 & kept->at[1]);
    vec w99 = gate(kept->at[1] ^ x[2]);
    vec w100 = gate(w89 & x[5]);
    vec w101 = gate(w100 ^ w98);
    vec w102 = gate(w99 & w81);
    vec w103 = gate(w88 ^ w76);
    vec w104 = gate(w100 ^ w103);
    vec w105 = gate(w104 ^ w91);
    vec w106 = gate(w97 & kept->at[4]);
    vec w107 = gate(kept->at[9] & x[1]);
    vec w108 = gate(w97 & x[2]);
    vec w109 = gate(w108 ^ w91);
    vec w110 = gate(w101 ^ w96);
    vec w111 = gate(w109 ^ w110);
    vec w112 = gate(w95 ^ w85);
    vec w113 = gate(w106 ^ w85);
    vec w114 = gate(w113 ^ w105);
    vec w115 = gate(w114 ^ w111);
    vec w116 = gate(w115 ^ w105);
    vec w117 = gate(w112 ^ w91);
    vec w118 = gate(w117 ^ w107);
    vec w119 = gate(w114 ^ w92);
    vec w120 = gate(w102 ^ w88);
    vec w121 = gate(w117 ^ w114);
    vec w122 = gate(w102 ^ w80);
    vec w123 = gate(w120 ^ w101);
    vec w124 = gate(w122 ^ w109);
    x[0] = w116, x[1] = w119, x[2] = w115, x[3] = w118, x[4] = w121, x[5] = w124, x[6] = w123,
    x[7] = w91;
}
