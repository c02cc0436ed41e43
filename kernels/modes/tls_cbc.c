#include "modes/tls_cbc.h"

#include "modes/masks.h"

#define VEC_BYTES 8 /* For scrub(). */
#include "vec/vec.h"

enum { TLS_MAX_PADDING = 255 }; /* Besides the byte that gives its length. */

WORKER stack_mark split_worker(const uint8_t *record, size_t *split_len, uint8_t *mac,
                               size_t mac_len, size_t ssl3_block_bytes)
{
    size_t len = *split_len;
    const uint8_t *length_byte = record + len - 1;
    uint8_t padding = *length_byte;
    uint64_t good = mask_if_less(padding, len - mac_len);
    if (ssl3_block_bytes) /* Its padding may hold anything, but is as short as can be. */
        good &= mask_if_less(padding, ssl3_block_bytes);
    else
        good &= mask_if_ends_in(length_byte, min_size(TLS_MAX_PADDING, len - 1), padding, padding);

    /* A barrel shifter brings the MAC to the front of the record's tail, read backwards. */
    uint8_t tail[TLS_MAX_PADDING + TLS_MAX_MAC_BYTES] = {0};
    size_t present = min_size(TLS_MAX_PADDING + mac_len, len - 1);
    for (size_t i = 0; i < present; i++)
        tail[i] = *(length_byte - 1 - i);
    for (size_t step = (TLS_MAX_PADDING + 1) / 2; step > 0; step /= 2) {
        uint64_t shifts = mask_if_less(0, padding & step);
        for (size_t i = 0; i < step - 1 + mac_len; i++)
            tail[i] = select_byte(shifts, tail[i + step], tail[i]);
    }
    for (size_t i = 0; i < mac_len; i++)
        mac[i] = select_byte(good, tail[mac_len - 1 - i], mac[i]);
    *split_len = len - mac_len - (size_t)(good & (padding + 1u));
    return stack_mark_here();
}

size_t tls_split_record(const uint8_t *record, size_t len, uint8_t *mac, size_t mac_len,
                        size_t ssl3_block_bytes)
{
    scrub(split_worker(record, &len, mac, mac_len, ssl3_block_bytes));
    return len;
}
