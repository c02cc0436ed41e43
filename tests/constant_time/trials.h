/*
 * For the checks that run a workload under several secrets and compare what they see. Each trial
 * is a fork of one process, so addresses agree, and whatever differs was caused by the secrets.
 */
#pragma once

#include "check.h"

/* False as soon as a trial calls fail_trial(). */
bool trials_agree(unsigned count, workload *work, const struct subject *subject);

/* The first trial records these bytes. Every trial gets back those recorded at the same point. */
const void *as_first_seen(const void *bytes, size_t len);

/* Says what was found, and the nearest code, as a file and an offset that addr2line takes. */
_Noreturn void fail_trial(const char *finding, const void *code);
