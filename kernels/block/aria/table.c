#include "block/aria/aria.h"

const struct kernel_family aria_family = {"aria", NULL, 0, NULL};
