/* A serial line with true byte times, between a server and a model of `decifra send`.
 *
 * SysTick interrupts once in the time of a byte. It moves a byte out of one queue and another into
 * the other, and those instructions are charged to the chip, as a UART's interrupts would be. */
#include "trial.h"

#include <stdbool.h>

enum { PIECE = 8, SYSTICK_VECTOR = 15 };
/* Each queue is a ring of this size. How much of that was needed is the trial's result. */
enum { RING = 1 << 16 };

/* A piece of the job, how much of the answer it brings, and the tenths of a byte's time that the
 * sender then waits. */
typedef struct { uint8_t bytes[PIECE]; uint16_t size, output, wait; } Piece;
typedef struct { uint32_t letter, period, send_queue, size; Piece pieces[]; } Trial;

#define VECTOR_TABLE (*(volatile uintptr_t *)0xE000ED08)

/* These never return. The last is the `serve` of the guide's serve.c. */
void serve_on_trie(void);
void serve_on_fenwick(void);
void serve_blocks(void);

static volatile struct { uint32_t arrived, taken, written, sent, most_waiting; uint8_t wire; } uart;
static volatile uint8_t received[RING], unsent[RING];
static struct {
  const Piece *next;
  const uint8_t *byte, *end;
  uint32_t output_due;
  bool awaits_output;
  int32_t wait;
} sender = {.next = TRIAL->pieces};

static void start_a_piece_if_due(void) {
  /* Output that has all come shows that the device has caught up. */
  if (sender.awaits_output && uart.sent >= sender.output_due && sender.wait > 0) {
    sender.wait = 0;
  }
  if (sender.wait <= 0 && uart.arrived < TRIAL->size) {
    const Piece *piece = sender.next++;
    sender.byte = piece->bytes;
    sender.end = piece->bytes + piece->size;
    sender.output_due += piece->output;
    sender.awaits_output = piece->output > 0;
    sender.wait += piece->wait;
  }
}

static void tick(void) {
  if (uart.sent != uart.written) {
    uart.wire = unsent[uart.sent++ % RING];
  }
  sender.wait -= 10;
  if (sender.byte == sender.end) {
    start_a_piece_if_due();
  }
  if (sender.byte != sender.end) {
    received[uart.arrived++ % RING] = *sender.byte++;
  }
}

static void start_line(void) {
  static _Alignas(128) void (*vectors[SYSTICK_VECTOR + 1])(void) = {[SYSTICK_VECTOR] = tick};
  VECTOR_TABLE = (uintptr_t)vectors;
  SYSTICK->reload = TRIAL->period - 1;
  SYSTICK->control = ON_CORE_CLOCK | INTERRUPTING;
}

/* It waits for a byte, and gives all that are waiting. After the job, it logs the result. */
int receive_block(uint8_t *bytes, size_t most) {
  /* Nothing is sent until the server has set itself up. */
  if (uart.taken == 0) {
    start_line();
  }
  if (uart.taken == TRIAL->size) {
    log_figures((uint32_t[]){uart.most_waiting, uart.written}, 2);
  }
  while (uart.arrived == uart.taken) {
  }
  size_t count = uart.arrived - uart.taken;
  if (count > uart.most_waiting) {
    uart.most_waiting = count;
  }
  if (count > most) {
    count = most;
  }
  for (size_t i = 0; i < count; i++) {
    bytes[i] = received[uart.taken++ % RING];
  }
  return (int)count;
}

void send_block(const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    while (uart.written - uart.sent == TRIAL->send_queue) {
    }
    unsent[uart.written % RING] = bytes[i];
    uart.written++;
  }
}

void wait_until_sent(void) {
  while (uart.sent != uart.written) {
  }
}

_Noreturn void serve(void) {
  switch (TRIAL->letter) {
  case 't':
    serve_on_trie();
    break;
  case 'f':
    serve_on_fenwick();
    break;
  default:
    serve_blocks();
  }
  for (;;) {
  }
}
