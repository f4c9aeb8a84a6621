/* Uses the library as a C program would. It exits with 1 at the first check that fails. */
#include "decifra.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static DecifraDecoder decoder;
static uint64_t dense[DECIFRA_DENSE_SIZE / sizeof(uint64_t)];
static uint64_t sparse[DECIFRA_SPARSE_SIZE(3) / sizeof(uint64_t)];
static uint64_t trie[DECIFRA_TRIE_SIZE(2) / sizeof(uint64_t)];

static void check(bool holds, const char *condition, int line) {
  if (!holds) {
    fprintf(stderr, "checks.c:%d: %s\n", line, condition);
    exit(1);
  }
}

/* Decodes a byte at a time, and says whether that gives `expected` and `ending`. */
static bool gives(const char *input, const char *expected, DecifraStatus ending) {
  uint8_t output[256] = {0};
  uint8_t *room = output;
  DecifraStatus status = DECIFRA_STATUS_NEEDS_INPUT;
  while (status == DECIFRA_STATUS_NEEDS_INPUT || status == DECIFRA_STATUS_NEEDS_ROOM) {
    DecifraProgress progress;
    status = *input ? decifra_decode(&decoder, (const uint8_t *)input, 1, room, 1, &progress)
                    : decifra_finish(&decoder, room, 1, &progress);
    input += progress.read;
    room += progress.written;
  }
  return status == ending && strcmp((const char *)output, expected) == 0;
}

static void wrong_calls(void) {
  uint8_t byte = 0;
  DecifraProgress progress = {1, 1};
  DecifraFault fault;
  CHECK(decifra_decode(&decoder, &byte, 1, NULL, 0, &progress) == DECIFRA_STATUS_NOT_INITIALIZED);
  CHECK(progress.read == 0 && progress.written == 0);
  CHECK(decifra_init_plang(NULL) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_init_cube(&decoder, 2) == DECIFRA_STATUS_UNKNOWN_WALK);
  CHECK(decifra_init_vm_dense(&decoder, NULL, sizeof dense) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_init_vm_dense(&decoder, dense, sizeof dense - 1) == DECIFRA_STATUS_SHORT_BUFFER);
  CHECK(decifra_init_vm_sparse(&decoder, sparse, 15) == DECIFRA_STATUS_SHORT_BUFFER);
  CHECK(decifra_init_vm_sparse(&decoder, (char *)sparse + 1, 16) == DECIFRA_STATUS_MISALIGNED);
  CHECK(decifra_reset(&decoder) == DECIFRA_STATUS_NOT_INITIALIZED);

  CHECK(decifra_init_plang(&decoder) == DECIFRA_STATUS_OK);
  CHECK(decifra_decode(NULL, NULL, 0, NULL, 0, &progress) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_decode(&decoder, NULL, 1, &byte, 1, &progress) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_finish(&decoder, NULL, 1, &progress) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_finish(&decoder, &byte, 1, NULL) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_decode(&decoder, NULL, 0, NULL, 0, &progress) == DECIFRA_STATUS_NEEDS_INPUT);
  CHECK(decifra_fault(&decoder, &fault) == DECIFRA_STATUS_NO_FAULT);
  CHECK(decifra_fault(&decoder, NULL) == DECIFRA_STATUS_NULL_POINTER);
}

static void formats(void) {
  memset(dense, 0xAB, sizeof dense);
  CHECK(decifra_init_vm_dense(&decoder, dense, sizeof dense) == DECIFRA_STATUS_OK);
  CHECK(gives("9 18 1 1 1 42 1 42 9 0 0", "MENSAGEM: [BA]\n", DECIFRA_STATUS_DONE));
  CHECK(decifra_reset(&decoder) == DECIFRA_STATUS_OK);
  CHECK(gives("3 42 1 0", "MENSAGEM: [A]\n", DECIFRA_STATUS_FAULT));
  CHECK(decifra_reset(&decoder) == DECIFRA_STATUS_OK);
  CHECK(gives("1 0 0 7", "MENSAGEM: []\n", DECIFRA_STATUS_FAULT));
  CHECK(decifra_init_plang(&decoder) == DECIFRA_STATUS_OK);
  CHECK(gives("pBpv", "Oi\n", DECIFRA_STATUS_DONE));
  CHECK(decifra_init_cube(&decoder, DECIFRA_WALK_ZIGZAG) == DECIFRA_STATUS_OK);
  CHECK(gives("3 N 1 4", "3x3x3\n4 corresponde a (1,3,1)\n", DECIFRA_STATUS_DONE));
  CHECK(decifra_init_cube(&decoder, DECIFRA_WALK_PARALLEL) == DECIFRA_STATUS_OK);
  CHECK(gives("3 N 1 4", "3x3x3\n4 corresponde a (3,1,1)\n", DECIFRA_STATUS_DONE));
}

static void the_formats_end(void) {
  DecifraProgress progress;
  bool has_ended = true;
  CHECK(decifra_init_vm_sparse(&decoder, sparse, sizeof sparse) == DECIFRA_STATUS_OK);
  CHECK(decifra_format_has_ended(&decoder, &has_ended) == DECIFRA_STATUS_OK && !has_ended);
  CHECK(decifra_decode(&decoder, (const uint8_t *)"0\n", 2, NULL, 0, &progress) ==
        DECIFRA_STATUS_NEEDS_INPUT);
  CHECK(decifra_format_has_ended(&decoder, &has_ended) == DECIFRA_STATUS_OK && has_ended);
  CHECK(decifra_finish(&decoder, NULL, 0, &progress) == DECIFRA_STATUS_DONE);
}

static void a_full_memory(void) {
  DecifraFault fault;
  char text[DECIFRA_DESCRIPTION_SIZE];
  CHECK(decifra_init_vm_sparse(&decoder, sparse, sizeof sparse) == DECIFRA_STATUS_OK);
  CHECK(gives("15\n18 1 1 1 18 2 2 3 42 2 18 5 999999 1 0", "MENSAGEM: [C", DECIFRA_STATUS_FAULT));
  CHECK(decifra_fault(&decoder, &fault) == DECIFRA_STATUS_OK);
  CHECK(fault.kind == DECIFRA_KIND_MEMORY_FULL && fault.line == 2 && fault.column == 36);
  CHECK(decifra_describe(&decoder, text, sizeof text) == DECIFRA_STATUS_OK);
  CHECK(strstr(text, "2:36: the memory is full") == text);
  CHECK(decifra_describe(&decoder, text, 5) == DECIFRA_STATUS_SHORT_BUFFER);
  CHECK(strcmp(text, "2:36") == 0);
  CHECK(gives("0", "", DECIFRA_STATUS_FAULT));
}

static void tries(void) {
  memset(trie, 0xAB, sizeof trie);
  CHECK(decifra_init_vm_trie(&decoder, trie, 23) == DECIFRA_STATUS_SHORT_BUFFER);
  CHECK(decifra_init_vm_trie(&decoder, trie, sizeof trie) == DECIFRA_STATUS_OK);
  CHECK(gives("11 18 1 1 3 42 1 18 5 999999 1 0", "MENSAGEM: [D", DECIFRA_STATUS_FAULT));
  CHECK(decifra_init_auto_trie(&decoder, trie, sizeof trie, 0) == DECIFRA_STATUS_OK);
  CHECK(gives("7 18 1 1 2 42 1 0 0", "MENSAGEM: [C]\n", DECIFRA_STATUS_DONE));
}

static void detection(void) {
  const uint8_t *cube = (const uint8_t *)"3 N";
  DecifraFormat format;
  CHECK(decifra_tell(cube, 3, false, &format) == DECIFRA_STATUS_NEEDS_INPUT);
  CHECK(decifra_tell(cube, 3, true, &format) == DECIFRA_STATUS_OK && format == DECIFRA_FORMAT_CUBE);
  CHECK(decifra_tell(cube, 1, true, &format) == DECIFRA_STATUS_OK && format == DECIFRA_FORMAT_VM);
  CHECK(decifra_tell(NULL, 0, true, &format) == DECIFRA_STATUS_OK &&
        format == DECIFRA_FORMAT_BLANK);
  CHECK(decifra_tell(cube + 2, 1, true, &format) == DECIFRA_STATUS_FAULT);
}

static void detecting(void) {
  DecifraFormat format;
  DecifraFault fault;
  CHECK(decifra_init_auto_sparse(&decoder, sparse, sizeof sparse, 2) == DECIFRA_STATUS_UNKNOWN_WALK);
  CHECK(decifra_init_auto_sparse(&decoder, sparse, sizeof sparse, DECIFRA_WALK_PARALLEL) ==
        DECIFRA_STATUS_OK);
  CHECK(decifra_told(&decoder, &format) == DECIFRA_STATUS_NEEDS_INPUT);
  CHECK(gives("3 N 1 4", "3x3x3\n4 corresponde a (3,1,1)\n", DECIFRA_STATUS_DONE));
  CHECK(decifra_told(&decoder, &format) == DECIFRA_STATUS_OK && format == DECIFRA_FORMAT_CUBE);
  CHECK(decifra_reset(&decoder) == DECIFRA_STATUS_OK && gives(" x", "", DECIFRA_STATUS_FAULT));
  CHECK(decifra_fault(&decoder, &fault) == DECIFRA_STATUS_OK);
  CHECK(fault.kind == DECIFRA_KIND_UNKNOWN_FORMAT && fault.column == 2);
  CHECK(decifra_init_auto_dense(&decoder, dense, sizeof dense, 0) == DECIFRA_STATUS_OK);
  CHECK(gives("3 42 1 0 0", "MENSAGEM: [A]\n", DECIFRA_STATUS_DONE));
  CHECK(decifra_told(&decoder, &format) == DECIFRA_STATUS_OK && format == DECIFRA_FORMAT_VM);
}

#define Z "\x1a"

/* Serves `line` in blocks of `block` bytes, and says whether that gives `expected`. A ~ stands for
 * lost bytes, and after each reply comes the digit of its status. */
static bool serves(const char *line, size_t block, const char *expected) {
  char text[256] = {0};
  char *room = text;
  for (DecifraStatus status = 0; *line || status == DECIFRA_STATUS_NEEDS_ROOM;) {
    DecifraProgress progress;
    size_t size = strcspn(line, "~") < block ? strcspn(line, "~") : block;
    status = decifra_serve(&decoder, (const uint8_t *)line, size, (uint8_t *)room, block, &progress);
    line += progress.read;
    room += progress.written;
    if (status != DECIFRA_STATUS_NEEDS_INPUT && status != DECIFRA_STATUS_NEEDS_ROOM) {
      *room++ = (char)('0' + status);
    }
    if (*line == '~') {
      CHECK(decifra_lose_bytes(&decoder) == DECIFRA_STATUS_OK);
      line++;
    }
  }
  return strcmp(text, expected) == 0;
}

static void job_after_job(void) {
  DecifraFault fault;
  for (size_t block = 1; block < 40; block++) {
    CHECK(decifra_init_auto_trie(&decoder, trie, sizeof trie, 0) == DECIFRA_STATUS_OK);
    CHECK(serves("pBpv" Z "~pB~pv" Z Z, block,
                 "Oi\n" Z "ok af3c8bd1 d06d2a1f\n3" Z "lost af3c8bd1 00000000\n6" Z
                 "ok 00000000 00000000\n3"));
    CHECK(serves("pBpvx\n" Z, block, "Oi" Z "fault a4a309d5 025698c9\n5"));
    CHECK(!decifra_fault(&decoder, &fault) && fault.kind == DECIFRA_KIND_LETTER_WITHOUT_P);
  }
  CHECK(serves("9 18 1 1 1 18 3 3 1 0 0" Z, 9, "MENSAGEM: [" Z "full 092726a7 8abcda08\n5"));
  CHECK(!decifra_fault(&decoder, &fault) && fault.kind == DECIFRA_KIND_MEMORY_FULL);
  CHECK(serves("pB~", 9, "O") && decifra_reset(&decoder) == DECIFRA_STATUS_OK);
  CHECK(serves(Z, 9, Z "ok 00000000 00000000\n3"));
  CHECK(decifra_lose_bytes(NULL) == DECIFRA_STATUS_NULL_POINTER);
}

static void an_open_job(void) {
  bool is_open = true;
  CHECK(decifra_init_auto_trie(&decoder, trie, sizeof trie, 0) == DECIFRA_STATUS_OK);
  CHECK(decifra_has_open_job(&decoder, &is_open) == DECIFRA_STATUS_OK && !is_open);
  CHECK(serves("pB", 9, "O") && !decifra_has_open_job(&decoder, &is_open) && is_open);
  CHECK(!decifra_reset(&decoder) && !decifra_has_open_job(&decoder, &is_open) && !is_open);
  CHECK(serves(Z, 9, Z "ok 00000000 00000000\n3"));
  CHECK(!decifra_has_open_job(&decoder, &is_open) && !is_open);
  CHECK(decifra_has_open_job(&decoder, NULL) == DECIFRA_STATUS_NULL_POINTER);
  CHECK(decifra_has_open_job(NULL, &is_open) == DECIFRA_STATUS_NULL_POINTER);
}

static void moving(void) {
  DecifraDecoder first;
  CHECK(decifra_init_vm_sparse(&first, sparse, sizeof sparse) == DECIFRA_STATUS_OK);
  decoder = first;
  memset(&first, 0xAB, sizeof first);
  CHECK(gives("7 18 1 1 1 42 1 0 0", "MENSAGEM: [B]\n", DECIFRA_STATUS_DONE));
}

int main(void) {
  wrong_calls();
  formats();
  the_formats_end();
  a_full_memory();
  tries();
  detection();
  detecting();
  job_after_job();
  an_open_job();
  moving();
  return 0;
}
