#include "cpu/cpu.h"

#include <cpuid.h>
#include <stdbool.h>

enum {
    XCR0_YMM = 0x06, /* The OS saves XMM and YMM state. */
    XCR0_ZMM = 0xe6, /* And the opmasks and all of ZMM0 to ZMM31. */
};

/* In EAX of leaf 7, subleaf 1. Our compilers' cpuid.h is older than it. */
enum { BIT_SM4 = 1 << 2 };

struct leaf {
    unsigned eax, ebx, ecx, edx;
};

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

static unsigned read_xcr0(void)
{
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

/*
 * Skylake-SP, Cascade Lake and Cooper Lake lower their clock under 512-bit code, which slows the
 * whole program. Ice Lake does a little, but there stock's GCM is 512-bit code too, and a 256-bit
 * kernel would lose to it.
 */
static bool throttles_on_512_bits(struct leaf vendor, unsigned signature)
{
    unsigned family = signature >> 8 & 0xf;
    unsigned model = (signature >> 12 & 0xf0) | (signature >> 4 & 0xf);
    return vendor.ebx == signature_INTEL_ebx && family == 6 && model == 0x55;
}

cpu_features cpu_detect(void)
{
    /* Each CPUID traps in a virtual machine, so no leaf is read twice. */
    struct leaf vendor, basic, extended = {0}, newest = {0};
    __cpuid(0, vendor.eax, vendor.ebx, vendor.ecx, vendor.edx);
    __cpuid(1, basic.eax, basic.ebx, basic.ecx, basic.edx);
    if (vendor.eax >= 7)
        __cpuid_count(7, 0, extended.eax, extended.ebx, extended.ecx, extended.edx);
    if (extended.eax >= 1)
        __cpuid_count(7, 1, newest.eax, newest.ebx, newest.ecx, newest.edx);
    unsigned xcr0 = basic.ecx & bit_OSXSAVE ? read_xcr0() : 0;

    cpu_features features = CPU_SIMD;
    features |= basic.ecx & bit_SSSE3 ? CPU_SSSE3 : 0;
    features |= basic.ecx & bit_AES ? CPU_AES : 0;
    features |= basic.ecx & bit_PCLMUL ? CPU_CLMUL : 0;
    features |= extended.ebx & bit_SHA ? CPU_SHA : 0;
    features |= extended.ecx & bit_GFNI ? CPU_GFNI : 0;

    if (!has_all(xcr0, XCR0_YMM) ||
        !has_all(basic.ecx, bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_AVX) ||
        !has_all(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return features;
    features |= CPU_AVX2;
    features |= features & CPU_AES && extended.ecx & bit_VAES ? CPU_VAES : 0;
    features |= features & CPU_CLMUL && extended.ecx & bit_VPCLMULQDQ ? CPU_VCLMUL : 0;
    features |= newest.eax & BIT_SM4 ? CPU_FOREIGN_SM4 : 0;

    if (!has_all(xcr0, XCR0_ZMM) ||
        !has_all(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL) ||
        throttles_on_512_bits(vendor, basic.eax))
        return features;
    features |= CPU_AVX512;
    features |= has_all(extended.ecx, bit_AVX512VBMI | bit_AVX512VBMI2) ? CPU_VBMI2 : 0;
    return features;
}
