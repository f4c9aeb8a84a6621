/* Runs one job on the C board, and logs what it cost. With a period, SysTick's interrupt delivers a
 * byte on each, and the log has the longest queue. Without, SysTick times the decoder's calls. */
#include "board.h"

#include <stddef.h>

/* The emulator loads this. The bytes before `lead` only fill the memory. */
typedef struct { uint32_t letter, period, lead; uint8_t bytes[]; } Job;
typedef volatile struct { uint32_t control, reload, current; } SysTick;

#define JOB ((const Job *)0x20000000)
#define SYSTICK ((SysTick *)0xE000E010)
#define VECTOR_TABLE (*(volatile uintptr_t *)0xE000ED08)
enum { ON_CORE_CLOCK = 5, INTERRUPTING = 2, TICKS = (1 << 24) - 1, SYSTICK_VECTOR = 15 };

size_t decode_arrivals(uint8_t letter);

static volatile uint32_t arrived;
static uint32_t taken, longest_queue, call_start, longest_call, ticks_after_lead;

static void arrive(void) { arrived++; }

static void wait_for_a_byte(void) {
  if (taken == 0) {
    arrived = 0;
  }
  while (arrived == taken) {
  }
  if (arrived - taken > longest_queue) {
    longest_queue = arrived - taken;
  }
}

static void time_the_last_call(void) {
  uint32_t ticks = (call_start - SYSTICK->current) & TICKS;
  if (taken > 0 && ticks > longest_call) {
    longest_call = ticks;
  }
  if (taken > JOB->lead) {
    ticks_after_lead += ticks;
  }
  call_start = SYSTICK->current;
}

uint8_t next_byte(void) {
  if (JOB->period) {
    wait_for_a_byte();
  } else {
    time_the_last_call();
  }
  return JOB->bytes[taken++];
}

_Noreturn void serve(void) {
  static _Alignas(128) void (*vectors[SYSTICK_VECTOR + 1])(void) = {[SYSTICK_VECTOR] = arrive};
  VECTOR_TABLE = (uintptr_t)vectors;
  SYSTICK->reload = JOB->period ? JOB->period - 1 : TICKS;
  SYSTICK->control = ON_CORE_CLOCK | (JOB->period ? INTERRUPTING : 0);
  size_t state = decode_arrivals((uint8_t)JOB->letter);
  SYSTICK->control = 0;
  const uint32_t figures[] = {state, longest_call, ticks_after_lead, longest_queue};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
    log_number(figures[i]);
    log_text(" ");
  }
  log_text("\n");
  for (;;) {
  }
}
