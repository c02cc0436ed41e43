/*
 * The SHA instructions, four rounds at a time, which is the step that x86 and Arm have in common.
 * It works at any VEC_BYTES. For each of sha1 and sha256, the CPU's header defines:
 *
 *     struct X_state, with X_state_load(h), X_state_store(h, s) and X_state_add(s, start)
 *     X_state_store_digest(digest, s)
 *     X_quad_load(bytes) and X_quad_next(w0, w4, w8, w12), the four words after those sixteen
 *     X_four_rounds(s, quad, ...)
 *
 * The order of the words in a state or a quad is its own affair.
 */
#pragma once

#include "base/bytes.h"

typedef uint32_t sha_quad __attribute__((vector_size(LANE_BYTES)));

#ifdef __aarch64__
#include "vec/sha_armv8.h"
#else
#include "vec/sha_x86.h"
#endif
