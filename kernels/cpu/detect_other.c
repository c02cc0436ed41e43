/* Where only the portable kernels run, all that matters is whether OpenSSL can do better. */
#include "cpu/cpu.h"

#include <stdbool.h>
#include <sys/auxv.h>
#include <unistd.h>

#ifdef __i386__
#include <cpuid.h>
#endif

#ifdef __riscv
/* From Linux's asm/hwprobe.h, which is newer than the C libraries that we build with. */
enum { SYS_HWPROBE = 258, KEY_EXTENSIONS = 4 };
enum { ZKNE = 1 << 12, ZKSED = 1 << 14, ZVKNED = 1 << 21, ZVKSED = 1 << 24 };

static bool has_any_extension(uint64_t extensions)
{
    struct {
        int64_t key;
        uint64_t value;
    } pair = {KEY_EXTENSIONS, 0};
    return syscall(SYS_HWPROBE, &pair, 1L, 0L, NULL, 0L) == 0 && pair.value & extensions;
}
#endif

static bool has_aes_instructions(void)
{
#if defined(__i386__)
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_AES;
#elif defined(__aarch64__)
    return getauxval(AT_HWCAP) & HWCAP_AES;
#elif defined(__arm__)
    enum { ARM_HWCAP2_AES = 1 };
    return getauxval(AT_HWCAP2) & ARM_HWCAP2_AES;
#elif defined(__powerpc__)
    return getauxval(AT_HWCAP2) & PPC_FEATURE2_HAS_VEC_CRYPTO;
#elif defined(__s390__)
    return getauxval(AT_HWCAP) & HWCAP_S390_MSA;
#elif defined(__riscv)
    return has_any_extension(ZKNE | ZVKNED);
#else
    return false;
#endif
}

static bool has_sm4_instructions(void)
{
#if defined(__aarch64__)
    return getauxval(AT_HWCAP) & HWCAP_SM4;
#elif defined(__riscv)
    return has_any_extension(ZKSED | ZVKSED);
#else
    return false;
#endif
}

cpu_features cpu_detect(void)
{
    return (has_aes_instructions() ? CPU_FOREIGN_AES : 0) |
           (has_sm4_instructions() ? CPU_FOREIGN_SM4 : 0);
}
