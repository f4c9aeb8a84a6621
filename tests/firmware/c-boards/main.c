/* The jobs of ../app, served through the C library. defmt is Rust's, so the log is plain text. */
#include "board.h"
#include "decifra.h"

static DecifraDecoder decoder;
static uint64_t tree[DECIFRA_DENSE_SIZE / sizeof(uint64_t)];

static bool start(int letter) {
  switch (letter) {
  case 'a':
    return decifra_init_auto_dense(&decoder, tree, sizeof tree, DECIFRA_WALK_ZIGZAG) ==
           DECIFRA_STATUS_OK;
  case 'v':
    return decifra_init_vm_dense(&decoder, tree, sizeof tree) == DECIFRA_STATUS_OK;
  case 'p':
    return decifra_init_plang(&decoder) == DECIFRA_STATUS_OK;
  case 'c':
    return decifra_init_cube(&decoder, DECIFRA_WALK_ZIGZAG) == DECIFRA_STATUS_OK;
  default:
    return false;
  }
}

static DecifraStatus feed(uint8_t byte) {
  size_t unread = 1;
  DecifraStatus status;
  do {
    uint8_t output[64];
    DecifraProgress progress;
    status = decifra_decode(&decoder, &byte, unread, output, sizeof output, &progress);
    unread -= progress.read;
    for (size_t i = 0; i < progress.written; i++) {
      send(output[i]);
    }
  } while (status == DECIFRA_STATUS_NEEDS_ROOM);
  return status;
}

static void log_ending(DecifraStatus status) {
  static const char *const kinds[] = {
      "Other",  "NotANumber", "TooLong",        "OutOfRange",     "CutShort",   "UnknownOpcode",
      "NoHalt", "MemoryFull", "LetterWithoutP", "PWithoutLetter", "UnknownMode",
      "UnknownFormat"};
  DecifraFault fault;
  if (decifra_fault(&decoder, &fault) != DECIFRA_STATUS_OK) {
    log_text(status == DECIFRA_STATUS_DONE ? "INFO done: Complete\n" : "WARN done: NoFinalZero\n");
    return;
  }
  log_text("ERROR fault at ");
  log_number(fault.line);
  log_text(":");
  log_number(fault.column);
  log_text(": ");
  log_text(kinds[fault.kind < sizeof kinds / sizeof *kinds ? fault.kind : DECIFRA_KIND_OTHER]);
  log_text("\n");
}

_Noreturn void serve(void) {
  log_text("INFO ready\n");
  for (;;) {
    int byte = receive();
    if (byte == DECIFRA_CTRL_Z) {
      continue;
    }
    if (start(byte)) {
      DecifraStatus status = DECIFRA_STATUS_NEEDS_INPUT;
      while (status == DECIFRA_STATUS_NEEDS_INPUT && (byte = receive()) != OVERRUN) {
        status = feed((uint8_t)byte);
      }
      if (byte == OVERRUN) {
        log_text("ERROR the line failed: Read(Overrun)\n");
      } else {
        log_ending(status);
      }
    } else {
      log_text("WARN discarded a job with no format\n");
    }
    while (byte != DECIFRA_CTRL_Z) {
      byte = receive();
    }
    send(DECIFRA_CTRL_Z);
  }
}
