/* Puts the guide's serve.c on the UART of an ATmega328P, whose pointers have 16 bits. */
#include "decifra.h"

#include <avr/io.h>

void serve(void);

int receive(uint8_t *bytes, size_t most) {
  size_t count = 0;
  while (count < most && UCSR0A & 1 << RXC0) {
    bytes[count++] = UDR0;
  }
  return (int)count;
}

void send(const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    while (!(UCSR0A & 1 << UDRE0)) {
    }
    UDR0 = bytes[i];
  }
}

int main(void) {
  UCSR0B = 1 << RXEN0 | 1 << TXEN0;
  serve();
}
