/* What the programs that are timed on the C board share. */
#ifndef TRIAL_H
#define TRIAL_H

#include "board.h"

#include <stddef.h>

typedef volatile struct { uint32_t control, reload, current; } SysTick;

/* The emulator loads each trial here. */
#define TRIAL ((const Trial *)0x20000000)
#define SYSTICK ((SysTick *)0xE000E010)
enum { ON_CORE_CLOCK = 5, INTERRUPTING = 2, TICKS = (1 << 24) - 1 };

/* Logs a trial's result as one line, and stops. */
static inline _Noreturn void log_figures(const uint32_t *figures, size_t count) {
  SYSTICK->control = 0;
  for (size_t i = 0; i < count; i++) {
    log_number(figures[i]);
    log_text(" ");
  }
  log_text("\n");
  for (;;) {
  }
}

#endif
