/* A program that is only weighed. It decodes plang, with ALL_FORMATS the other two as well, with
 * SERVE it serves jobs, and with DESCRIBE it puts its faults into words. */
#include "decifra.h"

static DecifraDecoder decoder;

int start(int format, const uint8_t *input, size_t size, uint8_t *output) {
  DecifraProgress progress;
  DecifraFault fault;
  if (format == 'p') {
    decifra_init_plang(&decoder);
  }
#ifdef ALL_FORMATS
  static uint64_t memory[DECIFRA_TRIE_SIZE(1000) / sizeof(uint64_t)];
  if (format == 'v') {
    decifra_init_vm_trie(&decoder, memory, sizeof memory);
  } else if (format == 'c') {
    decifra_init_cube(&decoder, DECIFRA_WALK_ZIGZAG);
  }
#endif
  decifra_decode(&decoder, input, size, output, size, &progress);
  decifra_finish(&decoder, output, size, &progress);
  decifra_fault(&decoder, &fault);
#ifdef DESCRIBE
  decifra_describe(&decoder, (char *)output, size);
#endif
#ifdef SERVE
  decifra_lose_bytes(&decoder);
  decifra_serve(&decoder, input, size, output, size, &progress);
#endif
  return decifra_reset(&decoder);
}
