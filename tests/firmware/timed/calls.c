/* Runs one trial on the C board, and logs what it cost. With a period, SysTick's interrupt
 * delivers a byte on each, and the log has the longest queue. Without one, SysTick times the
 * decoder's calls. */
#include "board.h"

#include <stddef.h>

/* The emulator loads this. The bytes before `lead` only fill the memory. If `send_queue` is not
 * 0, the output waits in a queue of that size, which is emptied at the rate of the input. */
typedef struct { uint32_t letter, period, send_queue, lead, size; uint8_t bytes[]; } Trial;
typedef volatile struct { uint32_t control, reload, current; } SysTick;

#define TRIAL ((const Trial *)0x20000000)
#define SYSTICK ((SysTick *)0xE000E010)
#define VECTOR_TABLE (*(volatile uintptr_t *)0xE000ED08)
enum { ON_CORE_CLOCK = 5, INTERRUPTING = 2, TICKS = (1 << 24) - 1, SYSTICK_VECTOR = 15 };

/* These two never return. The second is the `serve` of the guide's serve.c. */
void decode_arrivals(uint8_t letter);
void serve_blocks(void);

static volatile uint32_t arrived, sent, written;
static uint32_t taken, state, longest_queue, call_start, longest_call, ticks_after_lead, send_phase;

static void tick(void) {
  arrived++;
  if (TRIAL->send_queue && sent < written) {
    sent++;
  }
}

static _Noreturn void report(void) {
  SYSTICK->control = 0;
  const uint32_t figures[] = {state, longest_call, ticks_after_lead, longest_queue, written};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
    log_number(figures[i]);
    log_text(" ");
  }
  log_text("\n");
  for (;;) {
  }
}

static void wait_for_a_byte(void) {
  if (taken == 0) {
    arrived = 0;
  }
  while (arrived == taken) {
  }
  /* The timer goes on after the last byte has come. */
  uint32_t queue = (arrived < TRIAL->size ? arrived : TRIAL->size) - taken;
  if (queue > longest_queue) {
    longest_queue = queue;
  }
}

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
  if (!TRIAL->period) {
    time_the_last_call();
  } else if (taken < TRIAL->size) {
    wait_for_a_byte();
  }
  if (taken == TRIAL->size) {
    report();
  }
  return TRIAL->bytes[taken++];
}

int receive_block(uint8_t *bytes, size_t most) {
  (void)most;
  *bytes = next_byte();
  return 1;
}

void send_block(const uint8_t *bytes, size_t count) {
  (void)bytes;
  if (TRIAL->send_queue && sent == written) {
    send_phase = SYSTICK->current;
  }
  written += count;
  while (TRIAL->send_queue && written - sent > TRIAL->send_queue) {
  }
}

/* The last byte has gone only when the timer is back where it was when sending began. */
void wait_until_sent(void) {
  if (TRIAL->send_queue && sent < written) {
    while (sent < written) {
    }
    for (uint32_t now = arrived; arrived == now && SYSTICK->current > send_phase;) {
    }
  }
}

void note_state(size_t size) { state = size; }

_Noreturn void serve(void) {
  static _Alignas(128) void (*vectors[SYSTICK_VECTOR + 1])(void) = {[SYSTICK_VECTOR] = tick};
  VECTOR_TABLE = (uintptr_t)vectors;
  SYSTICK->reload = TRIAL->period ? TRIAL->period - 1 : TICKS;
  SYSTICK->control = ON_CORE_CLOCK | (TRIAL->period ? INTERRUPTING : 0);
  if (TRIAL->letter == 'C') {
    serve_blocks();
  } else {
    decode_arrivals((uint8_t)TRIAL->letter);
  }
  report();
}
