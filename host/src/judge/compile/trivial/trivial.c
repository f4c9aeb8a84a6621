#include <stdio.h>

int main(void) {
  printf("ok");
  return 0;
}
