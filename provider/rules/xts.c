#include "rules/cipher.h"
