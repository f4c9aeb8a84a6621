/* Times each call of a decoder that gets one byte at a time. */
#include "trial.h"

/* The bytes before `lead` only fill the memory. */
typedef struct { uint32_t letter, lead; uint8_t bytes[]; } Trial;

_Noreturn void decode_bytes(uint8_t letter);

static uint32_t taken, call_start, longest_call, ticks_after_lead;

static void time_the_last_call(void) {
  uint32_t ticks = (call_start - SYSTICK->current) & TICKS;
  if (taken > 0 && ticks > longest_call) {
    longest_call = ticks;
  }
  if (taken > TRIAL->lead) {
    ticks_after_lead += ticks;
  }
  call_start = SYSTICK->current;
}

uint8_t next_byte(void) {
  time_the_last_call();
  return TRIAL->bytes[taken++];
}

_Noreturn void report(size_t state, size_t written) {
  time_the_last_call();
  log_figures((uint32_t[]){state, longest_call, ticks_after_lead, written}, 4);
}

_Noreturn void serve(void) {
  SYSTICK->reload = TICKS;
  SYSTICK->control = ON_CORE_CLOCK;
  decode_bytes((uint8_t)TRIAL->letter);
}
