/*
 * Steps through the real machine code, on the real CPU, and requires the same instructions and the
 * same operand addresses under every secret. x86-64 only.
 *
 * Traps are dear, so the code runs from one breakpoint to the next. The handler looks ahead, and
 * works out each address whose registers will not have changed by then. It puts the breakpoint at
 * the first that it cannot, or at a branch. It takes direct jumps itself, and steps over other
 * branches with the trap flag, which costs five times as much in a virtual machine.
 */
#include <Zydis/Zydis.h>
#include <cpuid.h>
#include <link.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "trials.h"

enum { SECRETS = 32, TRAP_FLAG = 0x100, INT3 = 0xcc, OPMASK_COMPONENT = 5 };

const struct check check = {.reaches_provider = true, .is_slow = true};

struct instruction {
    uint8_t *address;
    uint32_t steered_by, changes; /* Sets of registers, from bit_of(). */
    bool accesses_memory;
    ZydisDecodedInstruction decoded;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

static ZydisDecoder decoder;
static unsigned opmask_offset;
static uint8_t *breakpoint; /* NULL if there is none. */
static uint8_t covered;     /* The byte under it. */

static bool branches(const struct instruction *instruction)
{
    return instruction->decoded.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE;
}

static bool divides(const struct instruction *instruction)
{
    ZydisMnemonic mnemonic = instruction->decoded.mnemonic;
    return mnemonic == ZYDIS_MNEMONIC_DIV || mnemonic == ZYDIS_MNEMONIC_IDIV;
}

/* LEA and the long NOPs name an address but never use it. */
static bool accesses_memory(const struct instruction *instruction, size_t operand)
{
    const ZydisDecodedOperand *op = &instruction->operands[operand];
    return op->type == ZYDIS_OPERAND_TYPE_MEMORY && op->mem.type != ZYDIS_MEMOP_TYPE_AGEN &&
           instruction->decoded.mnemonic != ZYDIS_MNEMONIC_NOP;
}

static bool repeats(const struct instruction *instruction)
{
    return instruction->decoded.attributes &
           (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
}

/* The general registers and the opmasks have a bit each. */
static uint32_t bit_of(ZydisRegister name)
{
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64)
        return 1u << ZydisRegisterGetId(whole);
    return ZydisRegisterGetClass(name) == ZYDIS_REGCLASS_MASK ? 1u << 16 << ZydisRegisterGetId(name)
                                                              : 0;
}

static void decode(struct instruction *instruction, uint8_t *address)
{
    *instruction = (struct instruction){.address = address};
    REQUIRE(ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, address, ZYDIS_MAX_INSTRUCTION_LENGTH,
                                                &instruction->decoded, instruction->operands)));
    for (size_t i = 0; i < instruction->decoded.operand_count; i++) {
        const ZydisDecodedOperand *op = &instruction->operands[i];
        if (op->type == ZYDIS_OPERAND_TYPE_REGISTER &&
            op->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
            instruction->changes |= bit_of(op->reg.value);
        if (!accesses_memory(instruction, i))
            continue;
        instruction->accesses_memory = true;
        instruction->steered_by |= bit_of(op->mem.base) | bit_of(op->mem.index) |
                                   bit_of(instruction->decoded.avx.mask.reg);
    }
    if (repeats(instruction))
        instruction->steered_by |= bit_of(ZYDIS_REGISTER_RCX);
    if (instruction->decoded.meta.category == ZYDIS_CATEGORY_SYSCALL ||
        instruction->decoded.meta.category == ZYDIS_CATEGORY_XSAVE)
        instruction->changes = UINT32_MAX; /* Their operands do not tell all that they write. */
}

/* Each is decoded once a trial. */
static const struct instruction *instruction_at(uint8_t *address)
{
    enum { MOST = 1 << 17, SLOTS = 8 * MOST };
    static struct instruction known[MOST], *slots[SLOTS];
    static size_t count;
    size_t slot = (uintptr_t)address % SLOTS;
    while (slots[slot] && slots[slot]->address != address)
        slot = (slot + 1) % SLOTS;
    if (!slots[slot]) {
        REQUIRE(count < MOST);
        slots[slot] = &known[count++];
        decode(slots[slot], address);
    }
    return slots[slot];
}

/* 0 for no register, and for RIP, which is compared anyway. */
static uint64_t value_of(ZydisRegister name, const mcontext_t *cpu)
{
    static const int slots[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                REG_R12, REG_R13, REG_R14, REG_R15};
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64)
        return (uint64_t)cpu->gregs[slots[ZydisRegisterGetId(whole)]];

    /* The signal frame is an XSAVE area, which leaves out the opmasks while all are zero. */
    const struct _xstate *saved = (const void *)cpu->fpregs;
    if (name >= ZYDIS_REGISTER_K1 && name <= ZYDIS_REGISTER_K7 &&
        saved->xstate_hdr.xstate_bv >> OPMASK_COMPONENT & 1)
        return load_le64((const uint8_t *)saved + opmask_offset + 8 * ZydisRegisterGetId(name));
    return 0;
}

static void compare(uint64_t value, const char *finding, const void *code)
{
    if (load_le64(as_first_seen(&value, sizeof value)) != value)
        fail_trial(finding, code);
}

/* These take addresses or masks from vectors. */
static bool is_steered_by_vector(const struct instruction *instruction, size_t operand)
{
    switch (instruction->decoded.mnemonic) {
    case ZYDIS_MNEMONIC_MASKMOVDQU:
    case ZYDIS_MNEMONIC_VMASKMOVDQU:
    case ZYDIS_MNEMONIC_VMASKMOVPD:
    case ZYDIS_MNEMONIC_VMASKMOVPS:
    case ZYDIS_MNEMONIC_VPMASKMOVD:
    case ZYDIS_MNEMONIC_VPMASKMOVQ:
        return true;
    default:
        return instruction->operands[operand].mem.type == ZYDIS_MEMOP_TYPE_VSIB;
    }
}

static void observe(const struct instruction *instruction, const mcontext_t *cpu)
{
    const uint8_t *code = instruction->address;
    /* Both ways may lead to one place, so the addresses alone would not tell. */
    if (instruction->decoded.meta.category == ZYDIS_CATEGORY_COND_BR)
        compare((uint64_t)cpu->gregs[REG_EFL] & instruction->decoded.cpu_flags->tested,
                "a branch depends on a secret", code);
    for (size_t i = 0; i < instruction->decoded.operand_count; i++) {
        const ZydisDecodedOperand *op = &instruction->operands[i];
        if (divides(instruction) && op->type == ZYDIS_OPERAND_TYPE_REGISTER)
            compare(value_of(op->reg.value, cpu), "a division depends on a secret", code);
        if (!accesses_memory(instruction, i))
            continue;
        if (is_steered_by_vector(instruction, i))
            fail_trial("a vector chooses which memory is used", code);
        uint64_t address =
            value_of(op->mem.base, cpu) + value_of(op->mem.index, cpu) * op->mem.scale;
        compare(address, "an address depends on a secret", code);
        if (instruction->decoded.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX)
            compare(value_of(instruction->decoded.avx.mask.reg, cpu),
                    "a memory mask depends on a secret", code);
    }
    if (repeats(instruction))
        compare(value_of(ZYDIS_REGISTER_RCX, cpu), "a repeat count depends on a secret", code);
}

/* Bits 1 to 3 of a conditional jump's opcode choose its test, and bit 0 inverts it. */
static bool is_taken(uint8_t opcode, greg_t flags)
{
    const bool carry = flags & ZYDIS_CPUFLAG_CF, zero = flags & ZYDIS_CPUFLAG_ZF,
               sign = flags & ZYDIS_CPUFLAG_SF, overflow = flags & ZYDIS_CPUFLAG_OF,
               parity = flags & ZYDIS_CPUFLAG_PF, less = sign != overflow;
    const bool tests[] = {overflow, carry, zero, carry || zero, sign, parity, less, less || zero};
    return tests[opcode >> 1 & 7] != (opcode & 1);
}

/* Where a direct jump leads, or NULL for any other instruction. */
static uint8_t *after_jump(const struct instruction *instruction, greg_t flags)
{
    const ZydisDecodedInstruction *decoded = &instruction->decoded;
    const bool on_flags =
        decoded->meta.category == ZYDIS_CATEGORY_COND_BR && decoded->opcode >> 4 != 0xe; /* LOOP */
    if ((!on_flags && decoded->mnemonic != ZYDIS_MNEMONIC_JMP) ||
        instruction->operands[0].type != ZYDIS_OPERAND_TYPE_IMMEDIATE)
        return NULL;
    const bool taken = !on_flags || is_taken(decoded->opcode, flags);
    return instruction->address + decoded->length +
           (taken ? instruction->operands[0].imm.value.s : 0);
}

/* Observes all that can be known now of the code after `last`, and returns where that ends. */
static uint8_t *look_ahead(const struct instruction *last, const mcontext_t *cpu)
{
    for (uint32_t changed = 0;;) {
        changed |= last->changes;
        last = instruction_at(last->address + last->decoded.length);
        if (branches(last) || divides(last) || last->steered_by & changed)
            return last->address;
        if (last->accesses_memory)
            observe(last, cpu);
    }
}

/* The breakpoint may be in libc, which this handler calls, so it is lifted first and set last. */
static void on_trap(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)info;
    mcontext_t *cpu = &((ucontext_t *)context)->uc_mcontext;
    greg_t *registers = cpu->gregs;
    uint8_t *next = (uint8_t *)registers[REG_RIP];
    if (breakpoint) {
        *(volatile uint8_t *)breakpoint = covered;
        next = breakpoint;
        breakpoint = NULL;
    }
    registers[REG_EFL] &= ~TRAP_FLAG;

    const struct instruction *now;
    do {
        registers[REG_RIP] = (greg_t)next;
        compare((uintptr_t)next, "a branch depended on a secret", next);
        if ((uintptr_t)next == (uintptr_t)unwatch)
            return;
        now = instruction_at(next);
        observe(now, cpu);
    } while ((next = after_jump(now, registers[REG_EFL])));

    if (branches(now)) {
        registers[REG_EFL] |= TRAP_FLAG;
        return;
    }
    breakpoint = look_ahead(now, cpu);
    covered = *breakpoint;
    *(volatile uint8_t *)breakpoint = INT3;
}

/* Stepping ends on reaching unwatch(). */
void watch(void)
{
    __asm__ volatile("int3" : : : "memory");
}

static int make_code_writable(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        size_t before = start % (size_t)getpagesize();
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
            REQUIRE(mprotect((void *)(start - before), before + segment->p_memsz,
                             PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
    }
    return 0;
}

bool passes(workload *work, const struct subject *subject)
{
    unsigned unused;
    __cpuid_count(0xd, OPMASK_COMPONENT, unused, opmask_offset, unused, unused);
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    dl_iterate_phdr(make_code_writable, NULL);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    return trials_agree(SECRETS, work, subject);
}
