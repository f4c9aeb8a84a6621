#include <iostream>

int main() {
  std::cout << "ok";
  return 0;
}
