#include <stdio.h>

int rot13(int c);

int main(void) {
  for (int c; (c = getchar()) != EOF;) {
    putchar(rot13(c == 'p' ? getchar() : c));
  }
}
