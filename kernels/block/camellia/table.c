#include "block/camellia/camellia.h"

const struct kernel_family camellia_family = {"camellia", NULL, 0, NULL};
