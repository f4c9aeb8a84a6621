/* Takes the place of a decoder under ../../portable/counter.c, to count what setting up costs. */
#include "decifra.h"

size_t decode(uint8_t format, const uint8_t *input, size_t size, uint8_t *output) {
  static DecifraDecoder decoder;
  static uint64_t tree[DECIFRA_DENSE_SIZE / sizeof(uint64_t)];
  (void)format, (void)input, (void)size;
  *output = (uint8_t)decifra_init_vm_dense(&decoder, tree, sizeof tree);
  return 1;
}
