/* Serves jobs through the C library: of the format whose initial is FORMAT, or else of any. defmt is
 * Rust's, so the log is plain text. */
#include "board.h"
#include "decifra.h"

#ifndef FORMAT
#define FORMAT 'a'
#endif

static DecifraDecoder decoder;
static uint64_t tree[DECIFRA_DENSE_SIZE / sizeof(uint64_t)];

static DecifraStatus set_up(int format) {
  switch (format) {
  case 'v':
    return decifra_init_vm_dense(&decoder, tree, sizeof tree);
  case 'p':
    return decifra_init_plang(&decoder);
  case 'c':
    return decifra_init_cube(&decoder, DECIFRA_WALK_ZIGZAG);
  default:
    return decifra_init_auto_dense(&decoder, tree, sizeof tree, DECIFRA_WALK_ZIGZAG);
  }
}

static void log_fault(void) {
  char text[DECIFRA_DESCRIPTION_SIZE];
  if (decifra_describe(&decoder, text, sizeof text) == DECIFRA_STATUS_OK) {
    log_text("ERROR fault at ");
    log_text(text);
    log_text("\n");
  }
}

_Noreturn void serve(void) {
  log_text(set_up(FORMAT) == DECIFRA_STATUS_OK ? "INFO ready\n" : "ERROR no decoder\n");
  uint8_t input = 0, output[64];
  for (size_t unread = 0;;) {
    DecifraProgress progress;
    DecifraStatus status = decifra_serve(&decoder, &input, unread, output, sizeof output, &progress);
    unread -= progress.read;
    for (size_t i = 0; i < progress.written; i++) {
      send(output[i]);
    }
    if (status == DECIFRA_STATUS_FAULT) {
      log_fault();
    } else if (status == DECIFRA_STATUS_LOST) {
      log_text("ERROR a job lost bytes\n");
    } else if (status == DECIFRA_STATUS_NEEDS_INPUT) {
      int byte;
      while ((byte = receive()) == OVERRUN) {
        decifra_lose_bytes(&decoder);
      }
      input = (uint8_t)byte;
      unread = 1;
    }
  }
}
