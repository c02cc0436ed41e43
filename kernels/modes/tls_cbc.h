/* The padding of TLS records that are MACed and then encrypted in CBC. */
#pragma once

#include "base/bytes.h"

enum { TLS_MAX_MAC_BYTES = 64 };

/*
 * Splits a decrypted MAC-then-encrypt record into content, MAC and padding, and returns the
 * content's length. Bad padding counts as none, and leaves `mac` as it was: fill that with random
 * bytes first, and the MAC check fails in the same time as any other.
 * `ssl3_block_bytes` is the cipher's block for SSL 3, and 0 for TLS.
 * Secret: the record, mac and the result. Public: len, which is more than mac_len.
 */
size_t tls_split_record(const uint8_t *record, size_t len, uint8_t *mac, size_t mac_len,
                        size_t ssl3_block_bytes);
