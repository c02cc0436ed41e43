/* Made by tools/sbox/generate. */
#pragma once

/* 117 gates. */
struct aria_x2_wires {
    vec at[15];
};

INLINE void aria_x2_begin(const vec x[8], struct aria_x2_wires *kept)
{
    vec w8 = gate(x[7] ^ x[3]);
    vec w9 = gate(x[5] ^ x[3]);
    vec w10 = gate(x[4] ^ x[1]);
    vec w11 = gate(x[6] ^ x[0]);
    vec w12 = gate(w11 ^ x[3]);
    vec w13 = kept->at[0] = gate(w10 ^ x[5]);
    vec w14 = kept->at[1] = gate(w8 ^ x[1]);
    vec w15 = kept->at[2] = gate(w9 ^ x[2]);
    vec w16 = gate(w8 ^ x[4]);
    vec w17 = gate(w14 & x[0]);
    vec w18 = kept->at[3] = gate(w11 ^ w8);
    vec w19 = gate(w10 ^ w8);
    vec w20 = gate(w18 & w15);
    vec w21 = gate(w16 | w13);
    vec w22 = kept->at[4] = gate(w15 ^ w16);
    vec w23 = gate(w22 ^ w21);
    vec w24 = gate(w19 & w12);
    vec w25 = gate(w13 ^ x[0]);
    vec w26 = gate(w24 ^ w25);
    vec w27 = gate(w18 ^ w13);
    vec w28 = gate(w20 ^ w17);
    vec w29 = gate(w27 ^ w20);
    vec w30 = gate(w25 & w10);
    vec w31 = gate(w29 ^ w30);
    vec w32 = gate(w27 & w22);
    vec w33 = kept->at[5] = gate(w12 ^ w22);
    vec w34 = kept->at[6] = gate(w25 ^ w9);
    vec w35 = gate(w33 & w9);
    vec w36 = gate(w35 ^ w23);
    vec w37 = gate(w36 ^ w31);
    vec w38 = gate(w26 ^ w23);
    vec w39 = gate(w33 ^ w10);
    vec w40 = gate(w39 ^ w28);
    vec w41 = gate(w40 ^ w38);
    vec w42 = gate(w32 ^ w28);
    vec w43 = gate(w32 ^ w22);
    vec w44 = gate(w43 ^ w31);
    vec w45 = gate(w39 & w34);
    vec w46 = gate(w44 ^ w45);
    vec w47 = gate(w39 ^ w15);
    vec w48 = gate(w34 ^ w18);
    vec w49 = gate(w48 | w47);
    vec w50 = gate(w49 ^ w42);
    vec w51 = gate(w41 & w37);
    vec w52 = gate(w51 ^ w46);
    vec w53 = gate(w46 & w41);
    vec w54 = gate(w50 ^ w41);
    vec w55 = gate(w54 & w52);
    vec w56 = gate(w54 & ~w53);
    vec w57 = kept->at[7] = gate(w56 ^ w51);
    vec w58 = gate(w51 | w46);
    vec w59 = gate(w37 & ~w53);
    vec w60 = gate(w46 ^ w37);
    vec w61 = gate(w60 & w50);
    vec w62 = kept->at[8] = gate(w55 ^ w50);
    vec w63 = kept->at[9] = gate(w61 | w59);
    vec w64 = kept->at[10] = gate(w61 ^ w58);
    vec w65 = gate(w62 & w39);
    vec w66 = kept->at[11] = gate(w64 & w47);
    kept->at[12] = gate(w66 ^ w65);
    vec w68 = kept->at[13] = gate(w63 ^ w64);
    kept->at[14] = gate(w68 ^ w57);
}

INLINE void aria_x2_end(vec x[8], const struct aria_x2_wires *kept)
{
    vec w70 = gate(kept->at[14] & kept->at[4]);
    vec w71 = gate(w70 ^ kept->at[11]);
    vec w72 = gate(kept->at[3] ^ kept->at[0]);
    vec w73 = gate(w72 & kept->at[14]);
    vec w74 = gate(kept->at[6] ^ kept->at[3]);
    vec w75 = gate(w74 & kept->at[10]);
    vec w76 = gate(kept->at[10] ^ kept->at[8]);
    vec w77 = gate(kept->at[8] & kept->at[6]);
    vec w78 = gate(w77 ^ w75);
    vec w79 = gate(kept->at[7] & kept->at[5]);
    vec w80 = gate(w77 ^ w73);
    vec w81 = gate(w76 & kept->at[2]);
    vec w82 = gate(w76 & kept->at[3]);
    vec w83 = gate(kept->at[3] ^ x[7]);
    vec w84 = gate(kept->at[8] ^ kept->at[7]);
    vec w85 = gate(kept->at[1] ^ x[4]);
    vec w86 = gate(w85 & kept->at[13]);
    vec w87 = gate(x[5] ^ x[3]);
    vec w88 = gate(w87 & kept->at[7]);
    vec w89 = gate(w83 & kept->at[13]);
    vec w90 = gate(kept->at[0] ^ x[5]);
    vec w91 = gate(w90 & w84);
    vec w92 = gate(w91 ^ w81);
    vec w93 = gate(kept->at[9] & kept->at[1]);
    vec w94 = gate(w79 ^ w89);
    vec w95 = gate(kept->at[1] ^ x[5]);
    vec w96 = gate(w93 ^ w81);
    vec w97 = gate(kept->at[0] ^ x[0]);
    vec w98 = gate(w97 & w84);
    vec w99 = gate(w84 ^ kept->at[9]);
    vec w100 = gate(w99 & w95);
    vec w101 = gate(w99 & kept->at[0]);
    vec w102 = gate(w88 ^ w79);
    vec w103 = gate(w101 ^ w88);
    vec w104 = gate(kept->at[9] & x[0]);
    vec w105 = gate(w82 ^ w104);
    vec w106 = gate(w98 ^ w82);
    vec w107 = gate(w78 ^ kept->at[12]);
    vec w108 = gate(w107 ^ w102);
    vec w109 = gate(w105 ^ w108);
    vec w110 = gate(w100 ^ w71);
    vec w111 = gate(w110 ^ w109);
    vec w112 = gate(w94 ^ kept->at[12]);
    vec w113 = gate(w102 ^ w80);
    vec w114 = gate(w103 ^ w80);
    vec w115 = gate(w108 ^ w86);
    vec w116 = gate(w92 ^ w71);
    vec w117 = gate(w114 ^ w115);
    vec w118 = gate(w116 ^ w94);
    vec w119 = gate(w117 ^ w118);
    vec w120 = gate(w106 ^ w103);
    vec w121 = gate(w110 ^ w116);
    vec w122 = gate(w121 ^ w113);
    vec w123 = gate(w120 ^ w71);
    vec w124 = gate(w123 ^ w96);
    x[0] = w117, x[1] = w111, x[2] = w112, x[3] = w120, x[4] = w124, x[5] = w115, x[6] = w119,
    x[7] = w122;
}
