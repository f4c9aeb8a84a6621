/* Arm's MPS2 with a Cortex-M3: its reset, a polled UART, and semihosting. */
#include "board.h"

typedef volatile struct { uint32_t data, state, control, interrupts, divider; } Uart;

#define UART ((Uart *)0x40004000)
enum { TX_FULL = 1, RX_FULL = 2, RX_OVERRUN = 8, TX_AND_RX = 3, CLOCK = 25000000, BAUD = 115200 };

uintptr_t semihost(uintptr_t call, const uintptr_t *arguments) {
  register uintptr_t r0 __asm__("r0") = call;
  register const uintptr_t *r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

/* This polls a UART that holds one byte, so any pause overruns it. A real board needs flow control,
 * or an interrupt that fills a queue, as ../mps2-an385/src/uart.rs has. */
int receive(void) {
  while (!(UART->state & RX_FULL)) {
  }
  uint8_t byte = (uint8_t)UART->data;
  if (UART->state & RX_OVERRUN || IS_PLANTED_OVERRUN(byte)) {
    UART->state = RX_OVERRUN;
    return OVERRUN;
  }
  return byte;
}

void send(uint8_t byte) {
  while (UART->state & TX_FULL) {
  }
  UART->data = byte;
}

_Noreturn void reset(void) {
  UART->divider = CLOCK / BAUD;
  UART->control = TX_AND_RX;
  start_program();
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset};
