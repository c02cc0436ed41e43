/* The compiler hints that the kernels rely on. */
#pragma once

/* Vectors stay in registers only if every helper that takes them is inlined. */
#define INLINE static inline __attribute__((always_inline))

/* For a rare path, so that the common one does not save registers for it. */
#define OUT_OF_LINE static __attribute__((noinline))

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(memory_sanitizer) || \
    __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/* Put before a loop whose count is known at compile time. */
#if defined(SANITIZED)
#define UNROLL /* A sanitizer would take minutes to instrument the result. */
#elif defined(__clang__)
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 256")
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
