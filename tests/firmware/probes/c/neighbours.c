/* Joins the guide's serve.c to what a real program has beside it: routines of its own that the Rust
 * library also brings, and another Rust library. */
#include "decifra.h"

void serve(void);
float sqrtf(float);
void *memcpy(void *, const void *, size_t);
void other_rust(int);

int receive(uint8_t *bytes, size_t most) { return bytes ? (int)most : 0; }
void send(const uint8_t *bytes, size_t count) { (void)bytes, (void)count; }

int main(void) {
  static volatile uint64_t unknown;
  static uint8_t bytes[64];
  memcpy(bytes, bytes + 32, unknown % 32);
  other_rust((int)sqrtf((float)(uint32_t)(unknown / unknown)));
  serve();
}
