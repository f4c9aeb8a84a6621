// It needs a header that only Windows has, on purpose.
#include <conio.h>
#include <ctype.h>
#include <stdio.h>

int main(void) {
  for (int c; (c = getchar()) != EOF;) {
    if (c == 'p') c = getchar();
    if (isalpha(c)) c += tolower(c) < 'n' ? 13 : -13;
    putchar(c);
  }
}
