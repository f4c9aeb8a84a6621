/* Puts the guide's serve.c on the UART of an ATmega328P, whose pointers have 16 bits. */
#include "decifra.h"

#include <avr/io.h>

void serve(void);

/* It fills the whole block, so that several jobs share one. */
int receive(uint8_t *bytes, size_t most) {
  for (size_t i = 0; i < most; i++) {
    while (!(UCSR0A & 1 << RXC0)) {
    }
    bytes[i] = UDR0;
  }
  return (int)most;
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
