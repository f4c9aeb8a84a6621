#include <ctype.h>

int rot13(int c) { return isalpha(c) ? c + (tolower(c) < 'n' ? 13 : -13) : c; }
