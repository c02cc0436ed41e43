#pragma once

#include "rules/reason.h"
#include "sha/sha.h"

/* Turns the hash of a handshake into SSL 3's CertificateVerify hash: RFC 6101, section 5.6.8. */
refusal sha1_add_ssl3_secret(struct sha *sha, const uint8_t *master_secret, size_t len);
