/*
 * Single-steps this process with the trap flag, and prints each instruction's bytes on a line.
 *
 * An instruction that this CPU lacks, as all of AVX-512 may be, is recorded and then passed over.
 * That spoils the data but not the trace, since constant-time code does not branch on its data.
 */
#include "trace.h"

#include <Zydis/Zydis.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>
#include <x86intrin.h>

enum { TRAP_FLAG = 0x100, MAX_STEPS = 1 << 20 };

static ZydisDecoder decoder;
static const unsigned char *volatile steps[MAX_STEPS];
static volatile size_t step_count;

static size_t instruction_len(const unsigned char *at)
{
    ZydisDecodedInstruction decoded;
    if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, NULL, at, ZYDIS_MAX_INSTRUCTION_LENGTH,
                                                  &decoded)))
        abort();
    return decoded.length;
}

static void step(int number, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const unsigned char *next = info->si_addr;
    if (number == SIGILL) {
        size_t len = instruction_len(next);
        next += len;
        registers[REG_RIP] += (greg_t)len;
    }
    if (!(registers[REG_EFL] & TRAP_FLAG))
        return;
    if (step_count == MAX_STEPS)
        abort();
    steps[step_count++] = next;
}

void trace_prepare(void)
{
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    const struct sigaction action = {.sa_sigaction = step, .sa_flags = SA_SIGINFO};
    sigaction(SIGILL, &action, NULL);
    sigaction(SIGTRAP, &action, NULL);
}

void trace_start(void)
{
    __writeeflags(__readeflags() | TRAP_FLAG);
}

void trace_stop(void)
{
    __writeeflags(__readeflags() & ~(unsigned long long)TRAP_FLAG);
    for (size_t i = 0; i < step_count; i++) {
        for (size_t at = 0, len = instruction_len(steps[i]); at < len; at++)
            printf("%02x", steps[i][at]);
        putchar('\n');
    }
}
