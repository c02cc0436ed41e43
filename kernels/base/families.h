/* Every family of kernels. The tests, the constant-time checks and the benchmark walk this list. */
#pragma once

#include "base/kernel.h"

extern const struct kernel_family *const all_families[]; /* Ends in NULL. */
