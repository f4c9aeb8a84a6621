/* Puts the guide's serve.c on standard input and output. The byte 0xFE stands for lost bytes. */
#include "decifra.h"

#include <stdio.h>
#include <stdlib.h>

void serve(void);

int receive(uint8_t *bytes, size_t most) {
  fflush(stdout);
  int byte = getchar();
  if (byte == EOF || most == 0) {
    exit(0);
  }
  *bytes = (uint8_t)byte;
  return byte == 0xFE ? -1 : 1;
}

void send(const uint8_t *bytes, size_t count) { fwrite(bytes, 1, count, stdout); }

int main(void) { serve(); }
