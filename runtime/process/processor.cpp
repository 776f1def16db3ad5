#include "runtime/process/processor.h"

namespace weft {

#if defined(__x86_64__)

namespace {

constexpr uint32_t allExceptionsMasked = 0x1f80;
constexpr uint32_t exceptionFlags = 0x3f;
/// One bit for results and one for operands.
constexpr uint32_t flushToZero = 0x8000 | 0x40;
constexpr uint16_t x87RoundingMode = 0x0c00;

uint16_t x87Controls() {
  uint16_t word;
  asm volatile("fnstcw %0" : "=m"(word));
  return word;
}

void setX87Controls(uint16_t word) {
  if (x87Controls() != word) asm volatile("fldcw %0" : : "m"(word));
}

/// Writing the register is far slower than reading it.
void setControls(uint32_t controls) {
  if (__builtin_ia32_stmxcsr() != controls) __builtin_ia32_ldmxcsr(controls);
}

}  // namespace

KernelFloatControls::KernelFloatControls(bool flushesDenormals)
    : controls_(__builtin_ia32_stmxcsr()), more_(x87Controls()) {
  setControls((controls_ & exceptionFlags) | allExceptionsMasked | (flushesDenormals ? flushToZero : 0));
  setX87Controls(more_ & ~x87RoundingMode);  // The C library rounds printed numbers by this one.
}

KernelFloatControls::~KernelFloatControls() {
  setControls(controls_);
  setX87Controls(more_);
}

// The unwinding directives let a debugger see past the switch.
[[gnu::naked]] void callOnStack(void*, void (*)(void*), void*) {
  asm(R"(
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rdx, %rsp
    call *%rsi
    leave
    .cfi_def_cfa %rsp, 8
    ret
  )");
}

[[gnu::naked]] void switchStacks(void**, void*, void (*)(void*), void*) {
  asm(R"(
    .irp saved, %rbp, %rbx, %r12, %r13, %r14, %r15
    push \saved
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset \saved, 0
    .endr
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    test %rdx, %rdx
    jnz 1f
    .irp saved, %r15, %r14, %r13, %r12, %rbx, %rbp
    pop \saved
    .cfi_adjust_cfa_offset -8
    .cfi_restore \saved
    .endr
    ret
  1:
    .cfi_undefined %rip
    mov %rcx, %rdi
    call *%rdx
    ud2
  )");
}

const void* programCounterOf(const ucontext_t& interrupted) {
  return reinterpret_cast<const void*>(interrupted.uc_mcontext.gregs[REG_RIP]);
}

void orderStreamingStores() { __builtin_ia32_sfence(); }

void seeNewCode() {}

void relax() { __builtin_ia32_pause(); }

#elif defined(__aarch64__)

namespace {

/// For results and operands.
constexpr uint64_t flushToZero = 1 << 24;

/// Writing the register waits for the instructions before it.
void setControls(uint64_t controls) {
  if (__builtin_arm_rsr64("fpcr") != controls) __builtin_arm_wsr64("fpcr", controls);
}

}  // namespace

KernelFloatControls::KernelFloatControls(bool flushesDenormals)
    : controls_(__builtin_arm_rsr64("fpcr")), more_(__builtin_arm_rsr64("fpsr")) {
  setControls(flushesDenormals ? flushToZero : 0);
}

KernelFloatControls::~KernelFloatControls() {
  setControls(controls_);
  __builtin_arm_wsr64("fpsr", more_);
}

[[gnu::naked]] void callOnStack(void*, void (*)(void*), void*) {
  asm(R"(
    stp x29, x30, [sp, -16]!
    mov x29, sp
    .cfi_def_cfa x29, 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov sp, x2
    blr x1
    mov sp, x29
    ldp x29, x30, [sp], 16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
    ret
  )");
}

[[gnu::naked]] void switchStacks(void**, void*, void (*)(void*), void*) {
  asm(R"(
    .irp saved, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, x30, d8, d9, d10, d11, d12, d13, d14, d15
    str \saved, [sp, -16]!
    .cfi_adjust_cfa_offset 16
    .cfi_rel_offset \saved, 0
    .endr
    mov x4, sp
    str x4, [x0]
    mov sp, x1
    cbnz x2, 1f
    .irp saved, d15, d14, d13, d12, d11, d10, d9, d8, x30, x29, x28, x27, x26, x25, x24, x23, x22, x21, x20, x19
    ldr \saved, [sp], 16
    .cfi_adjust_cfa_offset -16
    .cfi_restore \saved
    .endr
    ret
  1:
    .cfi_undefined x30
    mov x0, x3
    blr x2
    brk 0
  )");
}

const void* programCounterOf(const ucontext_t& interrupted) {
  return reinterpret_cast<const void*>(interrupted.uc_mcontext.pc);
}

void orderStreamingStores() {}

void seeNewCode() { asm volatile("isb" ::: "memory"); }

void relax() { __builtin_arm_yield(); }

#endif

}  // namespace weft
