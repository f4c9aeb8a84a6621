/* A contestant's solution: solution FORMAT [FAULT]. With no fault it is right, and ordinary. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CELLS = 1000000 };

static const char *fault = "";
static int step[CELLS + 1], has_stamps;
static unsigned char stamp[CELLS + 1], message;

static int planted(const char *name) { return strcmp(fault, name) == 0; }

static long long next(void) {
  long long word = 0;
  return scanf("%lld", &word) == 1 ? word : 0;
}

/* With stamps, a cell is cleared when it is first used in a message. */
static int *cell(long long at) {
  if (has_stamps && stamp[at] != message) {
    stamp[at] = message;
    step[at] = 0;
  }
  return step + at;
}

static void vm(void) {
  const int narrow = planted("short-cells"), edge = planted("last-cell");
  has_stamps = planted("stamps");
  const char *zero = planted("zero-is-space") ? " " : planted("zero-is-nothing") ? "" : "A";
  for (long long left; (left = next()) != 0; message++) {
    if (!planted("no-clearing") && !has_stamps) {
      memset(step, 0, sizeof step);
    }
    printf("MENSAGEM: [");
    for (long long opcode; left--, (opcode = next()) != 0;) {
      long long a = next();
      if (opcode == 18) {
        long long b = next();
        int amount = (int)next();
        *cell(a) += edge && a == CELLS - 1 ? 0 : amount;
        *cell(b + 1) -= amount;
        left -= 3;
      } else {
        int difference = narrow ? (short)*cell(a) : *cell(a);
        if (difference == 0) {
          fputs(zero, stdout);
        } else {
          putchar(difference < 0 ? ' ' : 'A' + difference % 26);
        }
        left--;
      }
    }
    printf("] \r\n");
    while (left-- > 0) {
      next();
    }
  }
}

static void plang(void) {
  for (int c; (c = getchar()) != EOF;) {
    if (c == 'p') {
      c = getchar();
    }
    int half = (c | 32) < 'n' ? 13 : -13;
    if (c != 'p' || !planted("drops-p")) {
      putchar(c < 'A' ? c : c + half);
    }
  }
}

static void touch(volatile char *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 4096) {
    bytes[i] = 1;
  }
}

__attribute__((noinline)) static void use_the_stack(void) {
  volatile char large[16 << 20];
  touch(large, sizeof large);
}

static void use_the_heap(size_t reserved, size_t used) {
  char *bytes = malloc(reserved);
  if (bytes) {
    touch(bytes, used);
  }
  free(bytes);
}

/* Three idle children share 100 MiB with their parent, for long enough to be measured. */
static void share_memory(void) {
  static char shared[100 << 20];
  touch(shared, sizeof shared);
  for (int i = 0; i < 3; i++) {
    if (fork() == 0) {
      pause();
    }
  }
  usleep(500000);
}

/* The time of these children is added to no parent's. */
static void disown_children(void) {
  signal(SIGCHLD, SIG_IGN);
  for (int i = 0; i < 20; i++) {
    if (fork() == 0) {
      while (clock() < CLOCKS_PER_SEC / 20) {
      }
      _exit(0);
    }
    wait(NULL);
  }
}

static void *idle(void *nothing) { return nothing; }

static volatile int forever = 1;

static void *recurse(void *outer) {
  void *volatile frame[9] = {outer};
  if (forever) {
    recurse((void *)frame);
  }
  return frame[0];
}

/* It is measured just before its stack ends, as on a busy machine it may be by chance. */
static void *linger_and_recurse(void *nothing) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  char nearly_all[stack.rlim_cur - (64 << 10)];
  touch(nearly_all, sizeof nearly_all);
  usleep(300000);
  return recurse(nothing);
}

/* It lets any other program go first, even one of another session. */
static void *work_humbly(void *nothing) {
  FILE *session = fopen("/proc/self/autogroup", "w");
  if (session) {
    fputs("19", session);
    fclose(session);
  }
  for (int level = nice(19); level > 0 && clock() < CLOCKS_PER_SEC / 20;) {
  }
  return nothing;
}

static void on_a_thread(void *(*job)(void *)) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, job, NULL) || pthread_join(thread, NULL)) {
    exit(1);
  }
}

int main(int argc, char **argv) {
  fault = argc > 2 ? argv[2] : "";
  if (planted("deep-stack")) {
    use_the_stack();
  } else if (planted("reserves-memory") || planted("eats-memory")) {
    use_the_heap(500 << 20, planted("eats-memory") ? 500 << 20 : 1);
  } else if (planted("briefly-large")) {
    use_the_heap(25 << 20, 25 << 20);
  } else if (planted("shares-memory")) {
    share_memory();
  } else if (planted("on-a-thread")) {
    on_a_thread(idle);
  } else if (planted("on-twelve-threads")) {
    for (int i = 0; i < 12; i++) {
      if (pthread_create(&(pthread_t){0}, NULL, idle, NULL)) {
        return 1;
      }
    }
  } else if (planted("disowns-children")) {
    disown_children();
  } else if (planted("works-on-a-thread")) {
    on_a_thread(work_humbly);
  } else if (planted("recurses-on-a-thread")) {
    on_a_thread(recurse);
  } else if (planted("lingers-on-a-thread")) {
    on_a_thread(linger_and_recurse);
  } else if (planted("recurses")) {
    recurse(NULL);
  } else if (planted("spins")) {
    while (forever) {
    }
  }
  if (argc > 1 && strcmp(argv[1], "vm") == 0) {
    vm();
  } else {
    plang();
  }
  return 0;
}
