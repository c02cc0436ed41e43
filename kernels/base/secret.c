#include "base/secret.h"

__attribute__((noinline)) uint64_t declassify(uint64_t value)
{
    return value_barrier(value);
}

bool secrets_equal(const uint8_t *a, const uint8_t *b, size_t len)
{
    if (LIKELY(len == 16))
        return value_barrier((load_le64(a) ^ load_le64(b)) |
                             (load_le64(a + 8) ^ load_le64(b + 8))) == 0;
    uint64_t difference = 0;
    for (size_t at = 0; at < len; at++)
        difference = value_barrier(difference | (uint64_t)(a[at] ^ b[at]));
    return difference == 0;
}

__attribute__((noinline)) stack_mark stack_mark_of_callee(void)
{
    memory_barrier(NULL); /* Otherwise the call counts as pure, and may be moved. */
    return (stack_mark)__builtin_frame_address(0);
}
