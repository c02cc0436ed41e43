/* Made by tools/sbox/generate. */
#pragma once

static const struct sbox aria_s1 = {.after = {0xf1e3c78f1f3e7cf8}};
static const struct sbox aria_s2 = {.after = {0xeafcb7c3c273c66f}};
static const struct sbox aria_x1 = {
    .has_before = true, .before = {0xa44992254a942952}, .after = {0x0102040810204080}};
static const struct sbox aria_x2 = {
    .has_before = true, .before = {0x186450c737d6bdc9}, .after = {0x0102040810204080}};
static const struct sbox camellia_s1 = {
    .has_before = true, .before = {0x3e8ad8b52d81a4c5}, .after = {0xc0ba5f8c8dfc1e04}};
static const struct sbox camellia_s1_back = {
    .has_before = true, .before = {0x3e8ad8b52d81a4c5}, .after = {0xc0ba5f8c8dfc1e04}};
static const struct sbox camellia_s2 = {
    .has_before = true, .before = {0x3e8ad8b52d81a4c5}, .after = {0x04c0ba5f8c8dfc1e}};
static const struct sbox camellia_s2_back = {
    .has_before = true, .before = {0x3e8ad8b52d81a4c5}, .after = {0x04c0ba5f8c8dfc1e}};
static const struct sbox camellia_s3 = {
    .has_before = true, .before = {0x3e8ad8b52d81a4c5}, .after = {0xba5f8c8dfc1e04c0}};
static const struct sbox camellia_s3_back = {
    .has_before = true, .before = {0x3e8ad8b52d81a4c5}, .after = {0xba5f8c8dfc1e04c0}};
static const struct sbox camellia_s4 = {
    .has_before = true, .before = {0x1f456cda96c052e2}, .after = {0xc0ba5f8c8dfc1e04}};
static const struct sbox camellia_s4_back = {
    .has_before = true, .before = {0x1f456cda96c052e2}, .after = {0xc0ba5f8c8dfc1e04}};
static const struct sbox sm4_s = {
    .has_before = true, .before = {0x4c287db91a22505d}, .after = {0xf3ab34a974a6b589}};
static const struct byte_map sm4_into_basis = {0x4c287db91a22505d};
static const struct byte_map sm4_out_of_basis = {0xb3a4f5863284728b};
static const struct sbox sm4_far = {.after = {0x2c020425162040ad}};
static const struct byte_map sm4_far_to_near = {0x040dbe97c48981b1};
static const struct sbox sm4_near = {.after = {0x040db891e9a481b7}};
static const struct sbox sm4_near_and_far = {.after = {0x280fbcb4ff84c11a}};
static const struct byte_map camellia_into_s1_basis = {0x3e8ad8b52d81a4c5};
static const struct byte_map camellia_out_of_s1_basis = {0x0b59bc7043d71c2b};
static const struct byte_map camellia_into_s4_basis = {0x1f456cda96c052e2};
static const struct byte_map camellia_out_of_s4_basis = {0x59bc7043d71c2b0b};
static const struct sbox camellia_turned_0 = {.after = {0x18321beaefc4a785}};
static const struct sbox camellia_turned_1 = {.after = {0x248131a16c1a295c}};
static const struct sbox camellia_turned_2 = {.after = {0xad4294f1e8e2b0af}};
static const struct sbox camellia_turned_7 = {.after = {0xbc12b514a57a52f2}};
