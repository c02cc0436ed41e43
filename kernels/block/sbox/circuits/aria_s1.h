/* Made by tools/sbox/generate. */
#pragma once

/* 119 gates. */
struct aria_s1_wires {
    vec at[15];
};

INLINE void aria_s1_begin(const vec x[8], struct aria_s1_wires *kept)
{
    vec w8 = gate(x[2] ^ x[0]);
    vec w9 = gate(x[7] ^ x[5]);
    vec w10 = kept->at[0] = gate(w9 ^ x[4]);
    vec w11 = gate(x[4] ^ x[3]);
    vec w12 = gate(w8 ^ x[3]);
    vec w13 = gate(x[7] ^ x[6]);
    vec w14 = gate(x[6] ^ x[0]);
    vec w15 = kept->at[1] = gate(w9 ^ w8);
    vec w16 = kept->at[2] = gate(w9 ^ x[6]);
    vec w17 = gate(w15 ^ x[1]);
    vec w18 = gate(x[5] ^ x[2]);
    vec w19 = gate(w12 ^ x[1]);
    vec w20 = gate(w19 & w11);
    vec w21 = kept->at[3] = gate(w11 ^ x[2]);
    vec w22 = gate(w20 ^ w18);
    vec w23 = gate(w12 ^ x[6]);
    vec w24 = kept->at[4] = gate(w13 ^ w12);
    vec w25 = kept->at[5] = gate(w15 ^ w11);
    vec w26 = gate(w25 ^ w13);
    vec w27 = gate(w26 & w14);
    vec w28 = gate(w17 | w16);
    vec w29 = gate(w16 ^ w11);
    vec w30 = gate(w27 ^ x[7]);
    vec w31 = kept->at[6] = gate(w23 ^ w17);
    vec w32 = gate(w23 & w21);
    vec w33 = gate(w29 & w10);
    vec w34 = gate(w15 & x[7]);
    vec w35 = gate(w34 ^ w28);
    vec w36 = gate(w31 ^ w26);
    vec w37 = gate(w33 ^ w32);
    vec w38 = gate(w37 ^ w35);
    vec w39 = gate(w21 ^ w15);
    vec w40 = kept->at[7] = gate(w21 ^ w16);
    vec w41 = gate(w32 ^ w15);
    vec w42 = gate(w41 ^ w30);
    vec w43 = gate(w37 ^ w22);
    vec w44 = gate(w39 | w24);
    vec w45 = gate(w43 ^ w44);
    vec w46 = gate(w40 & w31);
    vec w47 = gate(w46 ^ w34);
    vec w48 = gate(w47 ^ w42);
    vec w49 = gate(w36 & w25);
    vec w50 = gate(w49 ^ w44);
    vec w51 = gate(w50 ^ w42);
    vec w52 = gate(w51 ^ w45);
    vec w53 = gate(w52 & w51);
    vec w54 = gate(w51 & w38);
    vec w55 = gate(w54 | w48);
    vec w56 = kept->at[8] = gate(w55 ^ w53);
    vec w57 = gate(w51 ^ w48);
    vec w58 = gate(w51 | w38);
    vec w59 = gate(w58 & w57);
    vec w60 = gate(w57 ^ w54);
    kept->at[9] = gate(w59 | w53);
    vec w62 = gate(w45 ^ w54);
    vec w63 = gate(w62 & w45);
    vec w64 = gate(w45 ^ w38);
    vec w65 = gate(w64 & w60);
    vec w66 = kept->at[10] = gate(w65 | w63);
    vec w67 = kept->at[11] = gate(w65 ^ w38);
    kept->at[12] = gate(w56 & w19);
    vec w69 = kept->at[13] = gate(w67 ^ w66);
    kept->at[14] = gate(w69 & w36);
}

INLINE void aria_s1_end(vec x[8], const struct aria_s1_wires *kept)
{
    vec w71 = gate(kept->at[13] & kept->at[5]);
    vec w72 = gate(kept->at[5] ^ kept->at[1]);
    vec w73 = gate(w72 & kept->at[8]);
    vec w74 = gate(kept->at[9] ^ kept->at[8]);
    vec w75 = gate(kept->at[11] & kept->at[6]);
    vec w76 = gate(kept->at[1] ^ x[1]);
    vec w77 = gate(w76 & w74);
    vec w78 = gate(w77 ^ w75);
    vec w79 = gate(w78 ^ kept->at[14]);
    vec w80 = gate(kept->at[4] ^ kept->at[0]);
    vec w81 = gate(w80 & kept->at[10]);
    vec w82 = gate(w81 ^ w78);
    vec w83 = gate(w74 & kept->at[2]);
    vec w84 = gate(w74 ^ kept->at[11]);
    vec w85 = gate(kept->at[11] & kept->at[7]);
    vec w86 = gate(kept->at[7] ^ x[2]);
    vec w87 = gate(kept->at[9] & kept->at[0]);
    vec w88 = gate(w85 ^ w71);
    vec w89 = gate(kept->at[4] ^ x[7]);
    vec w90 = gate(w89 & w84);
    vec w91 = gate(w90 ^ w87);
    vec w92 = gate(w90 ^ w82);
    vec w93 = gate(x[6] ^ x[0]);
    vec w94 = gate(w93 & kept->at[10]);
    vec w95 = gate(w94 ^ w85);
    vec w96 = gate(w86 & kept->at[9]);
    vec w97 = gate(kept->at[10] ^ kept->at[9]);
    vec w98 = gate(w97 & kept->at[4]);
    vec w99 = gate(w84 & kept->at[3]);
    vec w100 = gate(kept->at[3] ^ kept->at[1]);
    vec w101 = gate(w97 ^ w84);
    vec w102 = gate(w100 & w97);
    vec w103 = gate(w101 & kept->at[1]);
    vec w104 = gate(w101 & x[7]);
    vec w105 = gate(w104 ^ w77);
    vec w106 = gate(w99 ^ w95);
    vec w107 = gate(w99 ^ w96);
    vec w108 = gate(w107 ^ w103);
    vec w109 = gate(w108 ^ w88);
    vec w110 = gate(w109 ^ w73);
    vec w111 = gate(w98 ^ kept->at[12]);
    vec w112 = gate(w98 ^ w79);
    vec w113 = gate(w111 ^ w83);
    vec w114 = gate(w111 ^ w109);
    vec w115 = gate(w112 ^ w103);
    vec w116 = gate(w110 ^ w92);
    vec w117 = gate(w113 ^ w102);
    vec w118 = gate(w91 ^ w88);
    vec w119 = gate(w116 ^ w112);
    vec w120 = gate(w106 ^ w105);
    vec w121 = gate(w120 ^ w115);
    vec w122 = gate(w116 ^ w114);
    vec w123 = gate(w118 ^ w113);
    vec w124 = gate(w114 ^ w105);
    vec w125 = gate(w105 ^ w91);
    vec w126 = gate(w117 ^ w115);
    x[0] = w124, x[1] = w125, x[2] = w122, x[3] = w126, x[4] = w119, x[5] = w110, x[6] = w123,
    x[7] = w121;
}
