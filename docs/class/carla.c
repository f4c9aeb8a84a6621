#include <ctype.h>
#include <stdio.h>

int main(void) {
  for (int c; (c = getchar()) != EOF;) {
    if (c == 'p') c = getchar();
    if (isalpha(c)) c += tolower(c) < 'm' ? 13 : -13;
    putchar(c);
  }
}
