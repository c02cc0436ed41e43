#include "block/sm4/sm4.h"

const struct kernel_family sm4_family = {"sm4", NULL, 0, NULL};
