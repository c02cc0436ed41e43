#include "provider/cipher_pair.h"

size_t compare_ocb(struct subject subject, struct script *script) /* UNWRITTEN */
{
    (void)subject, (void)script;
    return 0;
}
