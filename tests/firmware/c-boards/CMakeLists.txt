# One program for two boards. BOARD is mps2-an385 or riscv32-virt, and docs/firmware.md has each
# one's compiler, flags and DECIFRA_TARGET.
cmake_minimum_required(VERSION 3.20)
project(firmware C)

include(../../../core/ffi/decifra.cmake)

add_executable(firmware main.c runtime.c ${BOARD}.c)
target_compile_options(firmware PRIVATE -std=c11 -Os -Wall -Wextra -Wpedantic -Werror)
target_link_options(firmware PRIVATE
  -nostartfiles -T${CMAKE_CURRENT_SOURCE_DIR}/${BOARD}.ld -Wl,--fatal-warnings)
target_link_libraries(firmware PRIVATE decifra)
