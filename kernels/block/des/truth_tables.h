/* Made by tools/des/generate. */
#pragma once

#include "base/bytes.h"

/* By box and output. Bit i is for index i, before a left rotation by its place. */
static _Alignas(CACHE_LINE) const uint64_t ROTATED_TABLES[8][4] = {
    {0x7a86e67619869d49, 0x871b497826bdb0c7, 0xa75249827c7ca49f, 0x45efa419be06d1e2},
    {0x96e69c3a659e1961, 0x1f2782d268d87d2d, 0x314a4fe1ba3545ba, 0xad695c328b47e691},
    {0xd25ad2d73921a72c, 0x0c6a4de8f295b2d5, 0xb5ccb061ce15ba4b, 0x1d4b2ab4d25c6ce3},
    {0x61f38cf6c82c1f49, 0x2e318e9941d2f96d, 0x47b4966738d6688b, 0x09b77c1ac34998e7},
    {0xd4f3c2691c853b9a, 0xe50c8b335cb34adc, 0x0b39c692f05d2bc7, 0x92ddae52293365b4},
    {0xb9348d2b768956d2, 0x69938d615e69a69c, 0x4f1b6485b694b2f8, 0xda965f0f28d32568},
    {0x258ec3f0592db2cd, 0x2cd33cc87870d39b, 0xafa0d4f25c0fa354, 0xe525e5a698d23a59},
    {0x438c716b9c17abd2, 0x53a5ac565aa95a4e, 0x629f23c4fc329c59, 0x281cd619c7c2b9f6},
};
