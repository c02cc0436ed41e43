#include "cpu/cpu.h"

#include <sys/auxv.h>

cpu_features cpu_detect(void)
{
    unsigned long hwcap = getauxval(AT_HWCAP);
    if (!(hwcap & HWCAP_ASIMD))
        return 0;
    cpu_features features = CPU_SIMD;
    features |= hwcap & HWCAP_AES ? CPU_AES : 0;
    features |= hwcap & HWCAP_PMULL ? CPU_CLMUL : 0;
    features |= hwcap & HWCAP_SHA1 && hwcap & HWCAP_SHA2 ? CPU_SHA : 0;
    features |= hwcap & HWCAP_SM4 ? CPU_FOREIGN_SM4 : 0;
    return features;
}
