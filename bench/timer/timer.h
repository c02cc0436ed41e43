/* The contenders. */
#pragma once

#include "task.h"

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
