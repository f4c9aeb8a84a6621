/* What every board does alike: it sets its RAM up, and logs through semihosting. */
#include "board.h"

#include <string.h>

enum { SYS_OPEN = 1, SYS_WRITE = 5, FOR_WRITING = 4 };

extern char data_start[], data_end[], data_load[], bss_start[], bss_end[];
static uintptr_t console;

void log_text(const char *text) {
  semihost(SYS_WRITE, (uintptr_t[]){console, (uintptr_t)text, strlen(text)});
}

void log_number(uint64_t number) {
  char digits[21] = {0};
  char *first = &digits[20];
  do {
    *--first = (char)('0' + number % 10);
  } while (number /= 10);
  log_text(first);
}

_Noreturn void start_program(void) {
  memcpy(data_start, data_load, (uintptr_t)data_end - (uintptr_t)data_start);
  memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  console = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t) ":tt", FOR_WRITING, strlen(":tt")});
  serve();
}
