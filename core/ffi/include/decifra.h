/* decifra: streaming decoders for vm, plang and cube. The caller supplies all memory. */

#ifndef DECIFRA_H
#define DECIFRA_H

/* Made by cbindgen. To renew it: UPDATE_HEADER=1 cargo test -p decifra-ffi */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * The release that this header belongs to.
 */
#define DECIFRA_VERSION "0.5.0"

/* A 16-bit chip cannot address the dense memory, so the library is built without it there. */
#if defined(SIZE_MAX) && SIZE_MAX <= 0xFFFF
#define DECIFRA_16_BIT
#endif

/**
 * The bytes of a sparse memory with room for `entries` differences. An ADD takes at most two.
 */
#define DECIFRA_SPARSE_SIZE(entries) (DECIFRA_ENTRY_SIZE * ((entries) + 1))

/**
 * The bytes of a trie with room for `entries` differences, rounded up to whole `uint64_t`s.
 */
#define DECIFRA_TRIE_SIZE(entries) ((DECIFRA_NODE_SIZE * ((entries) + 1) + 7) / 8 * 8)

/**
 * The byte that ends the input. A decoder stops in front of it and never counts it as read.
 */
#define DECIFRA_CTRL_Z 26

#if !defined(DECIFRA_16_BIT)
/**
 * The bytes of a dense memory: the Fenwick tree of all the cells.
 */
#define DECIFRA_DENSE_SIZE 4065544
#endif

/**
 * Bytes that are enough for `decifra_describe`.
 */
#define DECIFRA_DESCRIPTION_SIZE 320

/**
 * The bytes of one entry of a sparse memory.
 */
#define DECIFRA_ENTRY_SIZE 8

/**
 * The bytes of one entry of a trie.
 */
#define DECIFRA_NODE_SIZE 12

/**
 * What a call did. A negative status means that the call was wrong, and changed no decoder.
 */
enum DecifraStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * The call did what it was asked to.
   */
  DECIFRA_STATUS_OK = 0,
  /**
   * All the input was read, and no output is waiting.
   */
  DECIFRA_STATUS_NEEDS_INPUT = 1,
  /**
   * The output is full, and more is waiting.
   */
  DECIFRA_STATUS_NEEDS_ROOM = 2,
  /**
   * The input has ended, and all of it was decoded and written.
   */
  DECIFRA_STATUS_DONE = 3,
  /**
   * The input is faulty, and everything before the fault was written. See `decifra_fault`.
   */
  DECIFRA_STATUS_FAULT = 5,
  /**
   * A job has been answered, but bytes of it were lost.
   */
  DECIFRA_STATUS_LOST = 6,
  /**
   * A pointer was null.
   */
  DECIFRA_STATUS_NULL_POINTER = -1,
  /**
   * A buffer or a memory was too small.
   */
  DECIFRA_STATUS_SHORT_BUFFER = -2,
  /**
   * A memory was not aligned as a `uint64_t` is.
   */
  DECIFRA_STATUS_MISALIGNED = -3,
  /**
   * No `decifra_init` function has succeeded on the decoder.
   */
  DECIFRA_STATUS_NOT_INITIALIZED = -4,
  /**
   * The walk was not a `DecifraWalk`.
   */
  DECIFRA_STATUS_UNKNOWN_WALK = -5,
  /**
   * The decoder has not reported a fault.
   */
  DECIFRA_STATUS_NO_FAULT = -6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DecifraStatus DecifraStatus;
#else
typedef int32_t DecifraStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The answer of `decifra_tell` and `decifra_told`.
 */
enum DecifraFormat
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * The input is only whitespace.
   */
  DECIFRA_FORMAT_BLANK = 0,
  /**
   * Messages that are programs.
   */
  DECIFRA_FORMAT_VM = 1,
  /**
   * The P language.
   */
  DECIFRA_FORMAT_PLANG = 2,
  /**
   * The cube.
   */
  DECIFRA_FORMAT_CUBE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DecifraFormat DecifraFormat;
#else
typedef uint32_t DecifraFormat;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The kinds of fault. Later releases may add some.
 */
enum DecifraKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * None of the others.
   */
  DECIFRA_KIND_OTHER = 0,
  /**
   * A word is not an optional sign followed by digits.
   */
  DECIFRA_KIND_NOT_A_NUMBER = 1,
  /**
   * A word has more than 32 bytes.
   */
  DECIFRA_KIND_TOO_LONG = 2,
  /**
   * A number is outside its limits.
   */
  DECIFRA_KIND_OUT_OF_RANGE = 3,
  /**
   * The input ends before the final 0 or the last case.
   */
  DECIFRA_KIND_CUT_SHORT = 4,
  /**
   * An opcode is not ADD, PRINT or HALT.
   */
  DECIFRA_KIND_UNKNOWN_OPCODE = 5,
  /**
   * An instruction leaves no room for HALT within the message's count.
   */
  DECIFRA_KIND_NO_HALT = 6,
  /**
   * The trie or the sparse memory has no room for an ADD.
   */
  DECIFRA_KIND_MEMORY_FULL = 7,
  /**
   * A letter has no `p` before it.
   */
  DECIFRA_KIND_LETTER_WITHOUT_P = 8,
  /**
   * A `p` has nothing after it on its line.
   */
  DECIFRA_KIND_P_WITHOUT_LETTER = 9,
  /**
   * The mode is not `N` or `C`.
   */
  DECIFRA_KIND_UNKNOWN_MODE = 10,
  /**
   * The start of the input matches no format.
   */
  DECIFRA_KIND_UNKNOWN_FORMAT = 11,
  /**
   * Something other than whitespace follows the final 0 or the last case.
   */
  DECIFRA_KIND_TEXT_AFTER_END = 12,
  /**
   * A count stands alone on its line, but the next one does not start a line.
   */
  DECIFRA_KIND_COUNT_TOO_SMALL = 13,
  /**
   * A count takes in what the lines show to be the next message.
   */
  DECIFRA_KIND_COUNT_TOO_LARGE = 14,
  /**
   * A case is neither on one line, nor a number to a line.
   */
  DECIFRA_KIND_SPLIT_CASE = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DecifraKind DecifraKind;
#else
typedef uint32_t DecifraKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How `cube` walks the diagonals of a face.
 */
enum DecifraWalk
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Turning at each edge. It is the usual reading of the statement.
   */
  DECIFRA_WALK_ZIGZAG = 0,
  /**
   * Every diagonal towards greater y.
   */
  DECIFRA_WALK_PARALLEL = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DecifraWalk DecifraWalk;
#else
typedef uint32_t DecifraWalk;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A decoder of any format: 288 bytes on a 32-bit chip. Its contents are private.
 *
 * It may be moved. But two copies of a decoder that has a memory share that one memory, so use
 * only one of them.
 */
typedef struct DecifraDecoder {
  uint64_t words[32];
  size_t pointers[8];
} DecifraDecoder;

/**
 * How far a call came.
 */
typedef struct DecifraProgress {
  /**
   * The bytes taken from the start of the input. Pass the rest again.
   */
  size_t read;
  /**
   * The bytes put at the start of the output. They count whatever the status is.
   */
  size_t written;
} DecifraProgress;

/**
 * A fault in the input.
 */
typedef struct DecifraFault {
  /**
   * The line of the faulty word or letter, from 1.
   */
  uint64_t line;
  /**
   * The byte of that line, from 1.
   */
  uint64_t column;
  /**
   * What is wrong.
   */
  DecifraKind kind;
} DecifraFault;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Decodes as much of `input` as `output` has room for. Any sizes work, and an empty input
 * never means the end. Once done or at a fault, it repeats that status until
 * `decifra_reset`.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up. The buffers have the sizes given and do not overlap; an empty
 * one may be null.
 */
DecifraStatus decifra_decode(struct DecifraDecoder *decoder,
                             const uint8_t *input,
                             size_t input_size,
                             uint8_t *output,
                             size_t output_size,
                             struct DecifraProgress *progress);

/**
 * Says that the input has ended. Call it again for as long as it needs room.
 *
 * # Safety
 *
 * As for `decifra_decode`.
 */
DecifraStatus decifra_finish(struct DecifraDecoder *decoder,
                             uint8_t *output,
                             size_t output_size,
                             struct DecifraProgress *progress);

/**
 * Gives true once the final 0 of `vm` or the last case of `cube` has been read. Where nothing ends
 * the input, call `decifra_finish` then. `plang` has no end of its own.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up.
 */
DecifraStatus decifra_format_has_ended(struct DecifraDecoder *decoder, bool *has_ended);

/**
 * Forgets the input so far, and any fault, to start on a new one.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up.
 */
DecifraStatus decifra_reset(struct DecifraDecoder *decoder);

/**
 * Detects the format from the start of an input; `ended` says that `prefix` is all of it. The
 * status is OK, NEEDS_INPUT for a longer prefix, or FAULT if it matches no format.
 *
 * # Safety
 *
 * `prefix` has `size` bytes.
 */
DecifraStatus decifra_tell(const uint8_t *prefix, size_t size, bool ended, DecifraFormat *format);

/**
 * Gives the format that a decoder has detected, or was set up for. The status is OK, or
 * NEEDS_INPUT if it has found none.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up.
 */
DecifraStatus decifra_told(struct DecifraDecoder *decoder, DecifraFormat *format);

#if !defined(DECIFRA_16_BIT)
/**
 * Sets up a `vm` decoder on a dense memory, which is never full. It zeroes all of the memory.
 *
 * # Safety
 *
 * `memory` has `size` bytes, at least `DECIFRA_DENSE_SIZE`, and is aligned as a `uint64_t` is.
 * It is the decoder's alone for as long as the decoder is used.
 */
DecifraStatus decifra_init_vm_dense(struct DecifraDecoder *decoder, void *memory, size_t size);
#endif

#if !defined(DECIFRA_16_BIT)
/**
 * Sets up a decoder that detects the format as it streams, with a dense memory for `vm` and
 * `walk` for `cube`. Over 32 characters of whitespace before a first `p` are a fault.
 *
 * # Safety
 *
 * As for `decifra_init_vm_dense`.
 */
DecifraStatus decifra_init_auto_dense(struct DecifraDecoder *decoder,
                                      void *memory,
                                      size_t size,
                                      uint32_t walk);
#endif

/**
 * Gives the fault that a decoder has reported. After `decifra_serve`, ask before its next call.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up.
 */
DecifraStatus decifra_fault(struct DecifraDecoder *decoder, struct DecifraFault *fault);

/**
 * Puts that fault into words, as `LINE:COLUMN: cause` and a NUL. If the status is SHORT_BUFFER,
 * `text` has as much as fits. Firmware that never calls this does not link the messages.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up, and `text` has `size` bytes.
 */
DecifraStatus decifra_describe(struct DecifraDecoder *decoder, char *text, size_t size);

/**
 * Sets up a `vm` decoder on a sparse memory of `DECIFRA_SPARSE_SIZE(entries)` bytes.
 *
 * # Safety
 *
 * `memory` has `size` bytes, enough for one entry, and is aligned as a `uint64_t` is.
 * It is the decoder's alone for as long as the decoder is used.
 */
DecifraStatus decifra_init_vm_sparse(struct DecifraDecoder *decoder, void *memory, size_t size);

/**
 * Sets up a `vm` decoder on a trie of `DECIFRA_TRIE_SIZE(entries)` bytes, for up to 65,535
 * entries. It holds what a sparse memory does, but the time of an ADD does not grow with its size.
 *
 * # Safety
 *
 * As for `decifra_init_vm_sparse`.
 */
DecifraStatus decifra_init_vm_trie(struct DecifraDecoder *decoder, void *memory, size_t size);

/**
 * Sets up a `plang` decoder.
 *
 * # Safety
 *
 * `decoder` is null or writable.
 */
DecifraStatus decifra_init_plang(struct DecifraDecoder *decoder);

/**
 * Sets up a `cube` decoder. `walk` is a `DecifraWalk`.
 *
 * # Safety
 *
 * `decoder` is null or writable.
 */
DecifraStatus decifra_init_cube(struct DecifraDecoder *decoder, uint32_t walk);

/**
 * Sets up a decoder that detects the format as it streams, with a sparse memory for `vm` and
 * `walk` for `cube`. Over 32 characters of whitespace before a first `p` are a fault.
 *
 * # Safety
 *
 * As for `decifra_init_vm_sparse`.
 */
DecifraStatus decifra_init_auto_sparse(struct DecifraDecoder *decoder,
                                       void *memory,
                                       size_t size,
                                       uint32_t walk);

/**
 * Sets up a decoder that detects the format as it streams, with a trie for `vm` and `walk` for
 * `cube`. Over 32 characters of whitespace before a first `p` are a fault.
 *
 * # Safety
 *
 * As for `decifra_init_vm_trie`.
 */
DecifraStatus decifra_init_auto_trie(struct DecifraDecoder *decoder,
                                     void *memory,
                                     size_t size,
                                     uint32_t walk);

/**
 * Takes the place of `decifra_decode`, to answer job after job. A job is an input and a Ctrl-Z. Its
 * reply is the answer, a Ctrl-Z, and a line with the outcome and two CRCs.
 *
 * The status is DONE, FAULT or LOST when the output ends a reply, and the next call starts on the
 * next job. So send all that is written, pass the unread input again, and receive more only after
 * NEEDS_INPUT.
 *
 * # Safety
 *
 * As for `decifra_decode`.
 */
DecifraStatus decifra_serve(struct DecifraDecoder *decoder,
                            const uint8_t *input,
                            size_t input_size,
                            uint8_t *output,
                            size_t output_size,
                            struct DecifraProgress *progress);

/**
 * Says that bytes may be missing after those that `decifra_serve` has read, as after a UART's
 * overrun. Nothing more of that job is decoded, and its outcome is `lost`.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up.
 */
DecifraStatus decifra_lose_bytes(struct DecifraDecoder *decoder);

/**
 * Gives true from the first byte of a job to the end of its reply. If a sender falls silent during
 * a job, `decifra_reset` abandons that job.
 *
 * # Safety
 *
 * `decoder` is zeroed or set up.
 */
DecifraStatus decifra_has_open_job(struct DecifraDecoder *decoder, bool *has_open_job);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DECIFRA_H */
