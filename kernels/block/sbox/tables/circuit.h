/* Made by tools/sbox/generate. */
#pragma once

static const struct sbox aria_s1 = {CIRCUIT_ARIA_S1, 0, 0};
static const struct sbox aria_s2 = {CIRCUIT_ARIA_S2, 0, 0};
static const struct sbox aria_x1 = {CIRCUIT_ARIA_X1, 0, 0};
static const struct sbox aria_x2 = {CIRCUIT_ARIA_X2, 0, 0};
static const struct sbox camellia_s1 = {CIRCUIT_CAMELLIA, 0, 0};
static const struct sbox camellia_s1_back = {CIRCUIT_CAMELLIA, 0, 0};
static const struct sbox camellia_s2 = {CIRCUIT_CAMELLIA, 0, 1};
static const struct sbox camellia_s2_back = {CIRCUIT_CAMELLIA, 0, 1};
static const struct sbox camellia_s3 = {CIRCUIT_CAMELLIA, 0, 7};
static const struct sbox camellia_s3_back = {CIRCUIT_CAMELLIA, 0, 7};
static const struct sbox camellia_s4 = {CIRCUIT_CAMELLIA, 1, 0};
static const struct sbox camellia_s4_back = {CIRCUIT_CAMELLIA, 1, 0};
static const struct sbox sm4_s = {CIRCUIT_SM4, 0, 0};
static const struct byte_map sm4_into_basis = {{0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80}};
static const struct byte_map sm4_out_of_basis = {{0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80}};
static const struct sbox sm4_far = {CIRCUIT_SM4, 0, 2};
static const struct byte_map sm4_far_to_near = {{0x04, 0x08, 0x14, 0x28, 0x50, 0xa0, 0x41, 0x82}};
static const struct sbox inversion = {CIRCUIT_INVERSION, 0, 0};
