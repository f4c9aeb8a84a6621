/* What a board, runtime.c and the application ask of one another. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* The board's. `receive` waits for a byte, and returns OVERRUN instead if bytes were lost. */
enum { OVERRUN = -1 };
int receive(void);
void send(uint8_t byte);
uintptr_t semihost(uintptr_t call, const uintptr_t *arguments);

/* No emulator sets a UART's overrun flag, so in the tests a byte stands for it. */
#ifdef PLANTED_OVERRUN
#define IS_PLANTED_OVERRUN(byte) ((byte) == 0xFF)
#else
#define IS_PLANTED_OVERRUN(byte) 0
#endif

/* The runtime's. */
_Noreturn void start_program(void);
void log_text(const char *text);
void log_number(uint64_t number);

/* The application's. */
_Noreturn void serve(void);

#endif
