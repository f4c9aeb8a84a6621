/* Serves jobs on the C board with `decode`, and logs the ticks of SysTick that each took. */
#include "board.h"
#include "decifra.h"

typedef volatile struct { uint32_t control, reload, current; } SysTick;

#define SYSTICK ((SysTick *)0xE000E010)
enum { ON_CORE_CLOCK = 5, TICKS = (1 << 24) - 1 };

size_t decode(uint8_t format, const uint8_t *input, size_t size, uint8_t *output);

_Noreturn void serve(void) {
  static uint8_t input[1 << 16], output[1 << 18];
  SYSTICK->reload = TICKS;
  SYSTICK->control = ON_CORE_CLOCK;
  log_text("INFO ready\n");
  for (;;) {
    uint8_t format = (uint8_t)receive();
    size_t size = 0;
    while ((input[size] = (uint8_t)receive()) != DECIFRA_CTRL_Z) {
      size++;
    }
    uint32_t start = SYSTICK->current;
    size_t written = decode(format, input, size, output);
    log_number((start - SYSTICK->current) & TICKS);
    log_text("\n");
    for (size_t i = 0; i < written; i++) {
      send(output[i]);
    }
    send(DECIFRA_CTRL_Z);
  }
}
