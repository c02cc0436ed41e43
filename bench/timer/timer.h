/* What the timing loop and the things that it times know of each other. */
#pragma once

#include "base/bytes.h"

enum { MAX_SIZES = 16 };

/* One side of a comparison, as the command line describes it. */
struct task {
    const char *who;       /* Whose code: a row of `contenders` in main.c. */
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

/* The process times one comparison and exits, so nothing is freed and every failure is fatal. */
struct runner *prepare_stock(const struct task *task);
struct runner *prepare_provider(const struct task *task);
struct runner *prepare_engine(const struct task *task);
struct runner *prepare_ipsec_mb(const struct task *task);
struct runner *prepare_libgcrypt(const struct task *task);
struct runner *prepare_bearssl(const struct task *task);
struct runner *prepare_library(const struct task *task);
struct runner *prepare_textbook(const struct task *task);
struct runner *prepare_paper(const struct task *task);

struct cipher_row;
bool libgcrypt_has(const struct cipher_row *row);

/* Lines of "cipher NAME PEER..." and "family NAME KERNEL>NEXT...", of kernels that run here. */
void print_inventory(void);

/* Hides every CPU feature that the kernel does not need from the next provider to be loaded. */
void hide_all_but(const char *kernel);

/* `len` is a multiple of 8. */
void textbook_keystream(uint8_t *out, size_t len, const uint8_t key[10], const uint8_t iv[10]);

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define REQUIRE(condition) ((condition) ? (void)0 : fail("%s failed", #condition))

bool same(const char *a, const char *b);

/* 128 for "aes-" and "aes-128-gcm". 0 if `name` does not start with `prefix`. */
size_t number_after(const char *prefix, const char *name);

/* Zeroed and aligned to a page. */
void *allocate(size_t len);

/* The same arbitrary bytes on every call, `offset` bytes past a page boundary. */
uint8_t *test_data(size_t len, size_t offset);
