/* Runs `decode` once on the C board, and logs the ticks of SysTick that it took and the size of its
 * output. The emulator loads the trial, and reads the output from the board's memory. */
#include "../timed/trial.h"

typedef struct { uint32_t format, size; uint8_t bytes[]; } Trial;

#define OUTPUT ((uint8_t *)0x20100000)

size_t decode(uint8_t format, const uint8_t *input, size_t size, uint8_t *output);

_Noreturn void serve(void) {
  SYSTICK->reload = TICKS;
  SYSTICK->control = ON_CORE_CLOCK;
  uint32_t start = SYSTICK->current;
  size_t written = decode((uint8_t)TRIAL->format, TRIAL->bytes, TRIAL->size, OUTPUT);
  log_figures((uint32_t[]){(start - SYSTICK->current) & TICKS, written}, 2);
}
