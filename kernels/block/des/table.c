#include "block/des/des.h"

const struct kernel_family des_family = {"des", NULL, 0, NULL};
