/* All that the application needs of a board. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

uint8_t receive(void);
void send(uint8_t byte);
void log_text(const char *text);
void log_number(uint64_t number);
_Noreturn void serve(void);

#endif
