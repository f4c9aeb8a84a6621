/* The least that the guide's serve.c needs around it to link. */
#include "decifra.h"

void serve(void);

int receive(uint8_t *bytes, size_t most) { return bytes ? (int)most : 0; }
void send(const uint8_t *bytes, size_t count) { (void)bytes, (void)count; }

int main(void) { serve(); }
