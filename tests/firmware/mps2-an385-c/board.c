/* Arm's MPS2 with a Cortex-M3: start-up, a polled UART, and a log through semihosting. */
#include "board.h"

#include <string.h>

typedef volatile struct { uint32_t data, state, control, interrupts, divider; } Uart;

#define UART ((Uart *)0x40004000)
enum { TX_FULL = 1, RX_FULL = 2, RX_OVERRUN = 8, TX_AND_RX = 3, CLOCK = 25000000, BAUD = 115200 };
enum { SYS_OPEN = 1, SYS_WRITE = 5, FOR_WRITING = 4 };

extern char data_start[], data_end[], data_load[], bss_start[], bss_end[];
static uintptr_t console;

static uintptr_t semihost(uintptr_t call, uintptr_t first, uintptr_t second, uintptr_t third) {
  uintptr_t arguments[] = {first, second, third};
  register uintptr_t r0 __asm__("r0") = call;
  register uintptr_t *r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

/* This polls a UART that holds one byte, so any pause overruns it. A real board needs flow control,
 * or an interrupt that fills a queue, as ../mps2-an385/src/uart.rs has. */
int receive(void) {
  while (!(UART->state & RX_FULL)) {
  }
  uint8_t byte = (uint8_t)UART->data;
#ifdef PLANTED_OVERRUN /* No emulator sets the flag, so in the tests a byte stands for it. */
  if (byte == 0xFF) {
    return OVERRUN;
  }
#endif
  if (UART->state & RX_OVERRUN) {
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

void log_text(const char *text) { semihost(SYS_WRITE, console, (uintptr_t)text, strlen(text)); }

void log_number(uint64_t number) {
  char digits[21] = {0};
  char *first = &digits[20];
  do {
    *--first = (char)('0' + number % 10);
  } while (number /= 10);
  log_text(first);
}

_Noreturn void reset(void) {
  memcpy(data_start, data_load, (uintptr_t)data_end - (uintptr_t)data_start);
  memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  UART->divider = CLOCK / BAUD;
  UART->control = TX_AND_RX;
  console = semihost(SYS_OPEN, (uintptr_t) ":tt", FOR_WRITING, strlen(":tt"));
  serve();
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset};
