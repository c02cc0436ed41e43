#include "rules/plain.h"

refusal stream_final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    (void)out, (void)room;
    *out_len = 0;
    return cipher->has_key ? NULL : &reason_no_key;
}

refusal empty_final(struct cipher *cipher, uint8_t *out, size_t *out_len, size_t room)
{
    (void)cipher, (void)out, (void)room;
    *out_len = 0;
    return NULL;
}

uint8_t *unchanging_iv(struct cipher *cipher, unsigned *num)
{
    *num = 0;
    return as_plain(cipher)->iv;
}
