/* What the timing loop and the things that it times know of each other. */
#pragma once

#include "base/bytes.h"

enum { MAX_SIZES = 16 };

/* One side of a comparison. */
struct task {
    const char *who;       /* Whose code it runs. */
    const char *module;    /* The provider's or the engine's file. */
    const char *kernel;    /* Such as "aes=aesni-avx2", for a provider to pick. Usually NULL. */
    const char *operation; /* "encrypt", "digest", "tls-handshake"... */
    const char *algorithm;
    const char *fresh; /* What each message of a cipher gets anew: "nothing", "iv" or "key". */
    size_t sizes[MAX_SIZES]; /* One step is one message of each size. Only ciphers take several. */
    size_t size_count;
    size_t count;  /* Inputs to a batch call, or iterations. */
    size_t offset; /* Of the data, from a page boundary. */
    size_t threads;
};

/* A task, ready to run. Each contender puts this first in a struct of its own. */
struct runner {
    void (*step)(struct runner *);
    const uint8_t *result; /* What the last step computed, to compare between the sides. */
    size_t result_len;
    const char *served_by; /* As reported by the code that runs: its kernels, or its version. */
};

/* The program supplies these two. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool same(const char *a, const char *b);

#define REQUIRE(condition) ((condition) ? (void)0 : fail("%s failed", #condition))

/* 128 for "aes-" and "aes-128-gcm". 0 if `name` does not start with `prefix`. */
size_t number_after(const char *prefix, const char *name);

/* Zeroed and aligned to a page. */
void *allocate(size_t len);

/* The same arbitrary bytes on every call, `offset` bytes past a page boundary. */
uint8_t *test_data(size_t len, size_t offset);
