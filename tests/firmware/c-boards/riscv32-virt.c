/* QEMU's RISC-V machine: its reset, a polled 16550 UART, and semihosting. */
#include "board.h"

#define UART ((volatile uint8_t *)0x10000000)
enum { DATA = 0, LINE_STATUS = 5 };
enum { RX_READY = 1, RX_OVERRUN = 2, TX_EMPTY = 32 };

/* The debugger knows a call by these three instructions, uncompressed and on one page. */
uintptr_t semihost(uintptr_t call, const uintptr_t *arguments) {
  register uintptr_t a0 __asm__("a0") = call;
  register const uintptr_t *a1 __asm__("a1") = arguments;
  __asm__ volatile(".balign 16\n.option push\n.option norvc\n"
                   "slli zero, zero, 31\nebreak\nsrai zero, zero, 7\n.option pop"
                   : "+r"(a0)
                   : "r"(a1)
                   : "memory");
  return a0;
}

/* Reading the status clears its overrun flag, so that is kept until `receive` reports it. */
static uint8_t lost;

static void wait_for(uint8_t flag) {
  uint8_t status;
  do {
    status = UART[LINE_STATUS];
    lost |= status & RX_OVERRUN;
  } while (!(status & flag));
}

/* This polls, so a long pause overruns the UART. A real board needs flow control or a queue. */
int receive(void) {
  wait_for(RX_READY);
  uint8_t byte = UART[DATA];
  if (lost || IS_PLANTED_OVERRUN(byte)) {
    lost = 0;
    return OVERRUN;
  }
  return byte;
}

void send(uint8_t byte) {
  wait_for(TX_EMPTY);
  UART[DATA] = byte;
}

__attribute__((naked, section(".reset"))) void reset(void) {
  __asm__("la sp, stack_top\nj start_program");
}
