/* The least that the guide's serve.c needs around it to link. */
#include "decifra.h"

void serve(void);

size_t receive(uint8_t *bytes, size_t most) { return bytes ? most : 0; }
void send(const uint8_t *bytes, size_t count) { (void)bytes, (void)count; }

int main(void) { serve(); }
