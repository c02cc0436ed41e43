#include "rules/reason.h"

#include <openssl/err.h>
#include <openssl/proverr.h>

const struct reason reason_unreported = {0};

const struct reason reason_no_memory = REASON(ERR_R_MALLOC_FAILURE, "out of memory");
const struct reason reason_no_random =
    REASON(PROV_R_ERROR_RETRIEVING_ENTROPY, "the random generator failed");
const struct reason reason_no_kernel =
    REASON(PROV_R_SELF_TEST_KAT_FAILURE, "every kernel for this algorithm failed its self-test");
const struct reason reason_param_unreadable =
    REASON(PROV_R_FAILED_TO_GET_PARAMETER, "a parameter has the wrong type, size or range");
const struct reason reason_param_unwritable = REASON(
    PROV_R_FAILED_TO_SET_PARAMETER, "a parameter has the wrong type, or no room for its value");

const struct reason reason_key_length =
    REASON(PROV_R_INVALID_KEY_LENGTH, "this cipher's key length is fixed");
const struct reason reason_no_key = REASON(PROV_R_NO_KEY_SET, "no key was given");
const struct reason reason_key_direction =
    REASON(PROV_R_NO_KEY_SET, "the key was set for the other direction: give it again");
const struct reason reason_iv_length =
    REASON(PROV_R_INVALID_IV_LENGTH, "this cipher's IV length is fixed");
const struct reason reason_no_iv = REASON(PROV_R_CIPHER_OPERATION_FAILED, "no IV was given");
const struct reason reason_no_buffer =
    REASON(ERR_R_PASSED_NULL_PARAMETER, "the input or the output is NULL");
const struct reason reason_short_output =
    REASON(PROV_R_OUTPUT_BUFFER_TOO_SMALL, "the output does not fit");
const struct reason reason_overlap =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "the output starts inside the input");
const struct reason reason_too_much_data =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "too much data for one key and IV");

const struct reason reason_tls_header =
    REASON(PROV_R_INVALID_AAD, "a TLS header has 13 bytes, and a length that covers nonce and tag");
const struct reason reason_tls_record =
    REASON(PROV_R_CIPHER_OPERATION_FAILED,
           "a TLS record is processed whole and in place, with its IV and MAC");
const struct reason reason_tls_bad_tag =
    REASON(PROV_R_CIPHER_OPERATION_FAILED, "the TLS record's tag is wrong");

const struct reason reason_digest_finished =
    REASON(PROV_R_INVALID_STATE, "this digest is finished: init it again");
