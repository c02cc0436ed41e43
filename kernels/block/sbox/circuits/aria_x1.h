/* Made by tools/sbox/generate. */
#pragma once

/* 114 gates. */
struct aria_x1_wires {
    vec at[18];
};

INLINE void aria_x1_begin(const vec x[8], struct aria_x1_wires *kept)
{
    vec w8 = gate(x[4] ^ x[1]);
    vec w9 = gate(x[1] ^ x[0]);
    vec w10 = gate(x[5] ^ x[3]);
    vec w11 = gate(x[7] ^ x[2]);
    vec w12 = gate(x[7] ^ x[0]);
    vec w13 = kept->at[0] = gate(w10 ^ w8);
    vec w14 = kept->at[1] = gate(w8 ^ x[6]);
    vec w15 = gate(w9 ^ x[6]);
    vec w16 = kept->at[2] = gate(w12 ^ w10);
    vec w17 = gate(w12 ^ x[3]);
    vec w18 = kept->at[3] = gate(w9 ^ x[7]);
    vec w19 = kept->at[4] = gate(w11 ^ x[3]);
    vec w20 = gate(w17 & w19);
    vec w21 = kept->at[5] = gate(w14 ^ w11);
    vec w22 = kept->at[6] = gate(w15 ^ w13);
    vec w23 = gate(w21 ^ w16);
    vec w24 = kept->at[7] = gate(w14 ^ w9);
    vec w25 = gate(w22 & w13);
    vec w26 = gate(w25 ^ w23);
    vec w27 = gate(w26 ^ w20);
    vec w28 = gate(w26 ^ x[4]);
    vec w29 = kept->at[8] = gate(w15 ^ x[5]);
    vec w30 = kept->at[9] = gate(w23 ^ w15);
    vec w31 = gate(w29 ^ w21);
    vec w32 = gate(w31 & w24);
    vec w33 = gate(w32 ^ w28);
    vec w34 = gate(w18 ^ w13);
    vec w35 = gate(w23 & w14);
    vec w36 = gate(w29 & w18);
    vec w37 = gate(w36 ^ w35);
    vec w38 = gate(w37 ^ w33);
    vec w39 = gate(w34 & x[5]);
    vec w40 = gate(w39 ^ w35);
    vec w41 = kept->at[10] = gate(w34 ^ w19);
    vec w42 = kept->at[11] = gate(w13 ^ w14);
    vec w43 = gate(w40 ^ w27);
    vec w44 = gate(w42 & w30);
    vec w45 = gate(w44 ^ w37);
    vec w46 = gate(w44 ^ w27);
    vec w47 = gate(w41 & w16);
    vec w48 = gate(w47 ^ w30);
    vec w49 = gate(w48 ^ w46);
    vec w50 = gate(w41 ^ w14);
    vec w51 = gate(w50 | w21);
    vec w52 = gate(w51 ^ w45);
    vec w53 = gate(w43 ^ w42);
    vec w54 = gate(w52 & w49);
    kept->at[12] = gate(w53 & ~w54);
    vec w56 = gate(w53 ^ w49);
    vec w57 = gate(w53 & w38);
    vec w58 = gate(w57 | w56);
    vec w59 = kept->at[13] = gate(w58 ^ w54);
    kept->at[14] = gate(w59 & w50);
    vec w61 = kept->at[15] = gate(w57 ^ w56);
    vec w62 = gate(w57 & w52);
    vec w63 = gate(w62 ^ w38);
    vec w64 = gate(w38 ^ w52);
    vec w65 = gate(w64 & w61);
    kept->at[16] = gate(w65 | w63);
    kept->at[17] = gate(w65 ^ w52);
}

INLINE void aria_x1_end(vec x[8], const struct aria_x1_wires *kept)
{
    vec w68 = gate(kept->at[15] ^ kept->at[12]);
    vec w69 = gate(w68 & kept->at[7]);
    vec w70 = gate(kept->at[17] ^ kept->at[16]);
    vec w71 = gate(w70 & kept->at[4]);
    vec w72 = gate(kept->at[2] ^ x[5]);
    vec w73 = gate(kept->at[8] ^ kept->at[5]);
    vec w74 = gate(w72 & w70);
    vec w75 = gate(w73 & w68);
    vec w76 = gate(w68 ^ kept->at[13]);
    vec w77 = gate(w76 & kept->at[3]);
    vec w78 = gate(w76 & kept->at[8]);
    vec w79 = gate(w76 ^ kept->at[16]);
    vec w80 = gate(w79 & kept->at[0]);
    vec w81 = gate(kept->at[17] & kept->at[10]);
    vec w82 = gate(w79 & kept->at[6]);
    vec w83 = gate(kept->at[13] & kept->at[5]);
    vec w84 = gate(kept->at[5] ^ kept->at[2]);
    vec w85 = gate(kept->at[17] ^ kept->at[13]);
    vec w86 = gate(w85 ^ w79);
    vec w87 = gate(w85 & kept->at[1]);
    vec w88 = gate(w86 & kept->at[9]);
    vec w89 = gate(w85 & w84);
    vec w90 = gate(w86 & kept->at[11]);
    vec w91 = gate(kept->at[17] & kept->at[2]);
    vec w92 = gate(w91 ^ w83);
    vec w93 = gate(w88 ^ w83);
    vec w94 = gate(w87 ^ w77);
    vec w95 = gate(w81 ^ w71);
    vec w96 = gate(w87 ^ w71);
    vec w97 = gate(kept->at[2] ^ x[4]);
    vec w98 = gate(w97 & kept->at[16]);
    vec w99 = gate(w98 ^ w80);
    vec w100 = gate(w99 ^ w96);
    vec w101 = gate(w93 ^ w89);
    vec w102 = gate(w95 ^ w82);
    vec w103 = gate(w102 ^ w93);
    vec w104 = gate(kept->at[16] & x[5]);
    vec w105 = gate(w92 ^ w74);
    vec w106 = gate(w74 ^ w104);
    vec w107 = gate(w90 ^ w80);
    vec w108 = gate(w105 ^ kept->at[14]);
    vec w109 = gate(w108 ^ w94);
    vec w110 = gate(w109 ^ w103);
    vec w111 = gate(w108 ^ w69);
    vec w112 = gate(w111 ^ w107);
    vec w113 = gate(w105 ^ w75);
    vec w114 = gate(w100 ^ w78);
    vec w115 = gate(w106 ^ w101);
    vec w116 = gate(w115 ^ w75);
    vec w117 = gate(w111 ^ w95);
    vec w118 = gate(w114 ^ w101);
    vec w119 = gate(w116 ^ w112);
    vec w120 = gate(w103 ^ w115);
    vec w121 = gate(w120 ^ w90);
    x[0] = w112, x[1] = w110, x[2] = w113, x[3] = w100, x[4] = w118, x[5] = w117, x[6] = w119,
    x[7] = w121;
}
