/* Logs the most stack that the library takes: to decode, and then to describe a fault. */
#include "board.h"
#include "decifra.h"

#include <string.h>

enum { DEPTH = 4096, PAINT = 0xCC };

static DecifraDecoder decoder;
static uint64_t memory[DECIFRA_TRIE_SIZE(60) / sizeof(uint64_t)];
static char text[DECIFRA_DESCRIPTION_SIZE];

/* The last of these is a fault with the longest kind of message. */
static void decode(void) {
  static const char *const jobs[] = {"\r11 18 1 1 +1 18 1 1 -1 42 1 0\r0\r", "\tPa\r",
                                     "30000 N 1 26998650015000\r", "9 C 1 1 1 +1\r", "5 18 \u22121 "};
  static DecifraProgress progress;
  static DecifraFault fault;
  for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
    decifra_init_auto_trie(&decoder, memory, sizeof memory, DECIFRA_WALK_ZIGZAG);
    decifra_decode(&decoder, (const uint8_t *)jobs[i], strlen(jobs[i]), (uint8_t *)text, sizeof text,
                   &progress);
    decifra_fault(&decoder, &fault);
  }
}

static void describe(void) { decifra_describe(&decoder, text, sizeof text); }

static void measure(void (*volatile job)(void)) {
  volatile uint8_t *top;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (int depth = DEPTH; depth > 0; depth--) {
    top[-depth] = PAINT;
  }
  job();
  int depth = DEPTH;
  while (top[-depth] == PAINT) {
    depth--;
  }
  log_number((uint64_t)depth);
  log_text("\n");
}

_Noreturn void serve(void) {
  measure(decode);
  measure(describe);
  log_text(text);
  log_text("\n");
  for (;;) {
  }
}
