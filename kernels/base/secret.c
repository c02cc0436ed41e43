#include "base/secret.h"

#include "vec/registers.h"

__attribute__((noinline)) uint64_t declassify(uint64_t value)
{
    return value_barrier(value);
}

bool secrets_equal(const uint8_t *a, const uint8_t *b, size_t len)
{
    uint64_t difference = 0;
    if (LIKELY(len == 16))
        difference = (load_le64(a) ^ load_le64(b)) | (load_le64(a + 8) ^ load_le64(b + 8));
    else
        for (size_t at = 0; at < len; at++)
            difference = value_barrier(difference | (uint64_t)(a[at] ^ b[at]));
    /* The barrier settles the verdict before the registers that hold the difference are cleared. */
    const bool equal = value_barrier(value_barrier(difference) == 0);
    clear_registers();
    return equal;
}

__attribute__((noinline)) stack_mark stack_mark_of_callee(void)
{
    memory_barrier(NULL); /* Otherwise the call counts as pure, and may be moved. */
    return (stack_mark)__builtin_frame_address(0);
}
