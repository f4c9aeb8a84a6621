/* All that the application needs of a board. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* Waits for a byte. It returns OVERRUN instead if bytes were lost. */
enum { OVERRUN = -1 };
int receive(void);
void send(uint8_t byte);
void log_text(const char *text);
void log_number(uint64_t number);
_Noreturn void serve(void);

#endif
